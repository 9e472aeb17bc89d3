// The one part of Node.js that the bot template uses.
declare function require(name: "node:readline"): {
  createInterface(options: { input: unknown }): { on(event: "line", take: (line: string) => void): void };
};
declare const process: { stdin: unknown };
