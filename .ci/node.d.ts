// The parts of Node.js that the bot template uses.
declare module "node:readline" {
  function createInterface(options: { input: unknown }): {
    on(event: "line", take: (line: string) => void): void;
  };
}
declare const process: { stdin: unknown };
