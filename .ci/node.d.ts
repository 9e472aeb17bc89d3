// The parts of Node.js that the bot template and the JavaScript adapter use. They are declared here
// because only some builds of Node.js bring their types.
declare module "node:readline" {
  function createInterface(options: { input: unknown }): {
    on(event: "line", take: (line: string) => void): void;
  };
}
declare module "node:buffer";
declare module "node:child_process";
declare module "node:crypto";
declare module "node:fs";
declare module "node:inspector";
declare module "node:module";
declare module "node:path";
declare module "node:perf_hooks";
declare module "node:process";
declare module "node:stream";
declare module "node:string_decoder";
declare module "node:timers";
declare module "node:url";
declare module "node:util";
declare module "node:v8";
declare module "node:vm";
declare module "node:worker_threads";
declare const Buffer: any;
declare const __dirname: string;
declare const __filename: string;
declare const process: any;
