/** A real `llama-server` with a generated model. */
import { mkdtemp, rm, writeFile } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { freePort, install, serve } from "./programs.ts"
import { tinyModel } from "./tinyModel.ts"

export interface LlamaServer {
  /** `http://127.0.0.1:PORT`. It serves `/v1/chat/completions`, `/v1/responses` and `/v1/messages`. */
  readonly url: string
  readonly stop: () => Promise<void>
}

/** Call it in `beforeAll`, whose timeout allows for the first install. */
export const startLlamaServer = async ({ contextWindow = 4096 } = {}): Promise<LlamaServer> => {
  const program = await install("llama.cpp=*=cpu*", "llama-server")
  const folder = await mkdtemp(join(tmpdir(), "pleat-llama-"))
  try {
    const model = join(folder, "tiny.gguf")
    await writeFile(model, tinyModel())
    const port = await freePort()
    const url = `http://127.0.0.1:${port}`
    const network = ["--host", "127.0.0.1", "--port", `${port}`, "--offline", "--no-webui"]
    const inference = ["--model", model, "--ctx-size", `${contextWindow}`, "--parallel", "1", "--threads", "1"]
    // The default top-p would cut off the end token, and no reply would end.
    const sampling = ["--top-p", "1", "--seed", "10"]
    const isReady = async () => (await fetch(`${url}/health`)).ok
    const stop = await serve(program, [...network, ...inference, ...sampling], isReady)
    return { url, stop }
  } finally {
    // By now the server has loaded the file, or has ended.
    await rm(folder, { recursive: true })
  }
}
