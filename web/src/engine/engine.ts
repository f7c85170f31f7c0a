import { type Remote, wrap } from "comlink";
import wasmUrl from "../../generated/queens_web_bg.wasm?url";
import type { Api } from "./worker";

export type Library = Remote<Api>;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once for all workers, from bytes, since some hosts give it the wrong media type. */
function compile(): Promise<WebAssembly.Module> {
  compiled ??= fetch(wasmUrl)
    .then(async (response) => {
      if (!response.ok) throw new Error(`status ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    })
    .catch((error) => {
      compiled = undefined;
      throw new Error(`the solver could not be loaded (${messageOf(error)})`);
    });
  return compiled;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The library in a worker of its own. A call cannot be interrupted, so stopping ends the worker. */
export class Engine {
  onProgress: (done: number) => void = () => {};
  readonly library: Promise<Library>;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  constructor() {
    this.worker.addEventListener("message", ({ data }: MessageEvent<{ progress?: number }>) => {
      if (data.progress !== undefined) this.onProgress(data.progress);
    });
    this.library = new Promise((resolve, reject) => {
      const library = wrap<Api>(this.worker);
      this.worker.onerror = () => reject(new Error("the solver could not be started"));
      compile()
        .then((module) => library.load(module))
        .then(() => resolve(library), reject);
    });
  }

  /** Calls still under way never settle. */
  stop(): void {
    this.worker.terminate();
  }
}
