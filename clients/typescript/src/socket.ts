import { MusterError } from "./error.ts";
import type { Notice, Reply } from "./events.ts";
import type { Frame } from "./frames.ts";
import type { Args, Operation, Result } from "./types.ts";

// Silence is counted in beats, not read off a clock, so that a paused program blames no server.
const BEAT_MS = 1000;
const BEATS_UNTIL_PING = 2;
const BEATS_UNTIL_LOST = 5;
const MAX_CALL_BYTES = 256 << 10;

const JOINS: Operation[] = ["room/join", "lobby/create", "lobby/join", "lobby/quick-join"];

/** The close codes after which a client must not reconnect. */
const FINAL_CODES: Record<number, string> = {
  4400: "bad_request",
  4401: "unauthenticated",
  4403: "kicked",
  4409: "replaced",
  4413: "too_large",
};

/** Hears what a socket receives, at once and in order, before any promise for it is settled. */
export interface SocketListener {
  onReply(reply: Reply): void;
  onNotice(notice: Notice): void;
  onFrame(frame: ArrayBuffer): void;
  /** A join has failed, so the socket is still in the room that it was in. */
  onStayed(): void;
}

interface Pending {
  op: Operation;
  args: unknown;
  resolve(result: unknown): void;
  reject(reason: MusterError): void;
}

/** One WebSocket, from its opening to its end. It pairs calls with replies and notices silence. */
export class Socket {
  readonly #webSocket: WebSocket;
  readonly #listener: SocketListener;
  readonly #pending = new Map<number, Pending>();
  readonly #opened = Promise.withResolvers<void>();
  readonly #ended = Promise.withResolvers<MusterError>();
  readonly #heart = setInterval(() => this.#beat(), BEAT_MS);
  #reason: MusterError | undefined;
  #lastId = 0;
  #silentBeats = 0;
  #unsentBytes = 0;

  /** Why it has ended. The code is `unavailable` if another socket is worth a try. */
  readonly ended = this.#ended.promise;
  /** Resolves once calls can be made, even if they are bound to fail. */
  readonly opened = this.#opened.promise;

  constructor(server: URL, listener: SocketListener) {
    this.#listener = listener;
    this.#webSocket = new WebSocket(new URL("v1/socket", server).href.replace(/^http/, "ws"));
    this.#webSocket.binaryType = "arraybuffer";
    this.#webSocket.onopen = () => this.#opened.resolve();
    this.#webSocket.onmessage = ({ data }) => this.#receive(data);
    this.#webSocket.onclose = ({ code, reason }) => {
      const detail = reason || `There is no connection to ${server}.`;
      this.end(new MusterError(FINAL_CODES[code] ?? "unavailable", detail));
    };
  }

  /** Whether a frame that is sent now might end up in another room. */
  get isJoining(): boolean {
    return this.#pending.values().some(({ op }) => JOINS.includes(op));
  }

  /** Makes one attempt at a call. */
  async call<Op extends Operation>(op: Op, args: Args<Op>): Promise<Result<Op>> {
    if (this.#reason) throw this.#reason;
    const id = ++this.#lastId;
    const json = JSON.stringify({ id, op, args });
    // The server would close the socket for good.
    if (json.length * 3 > MAX_CALL_BYTES && new Blob([json]).size > MAX_CALL_BYTES) {
      throw new MusterError("too_large", `A call has up to 256 KiB of JSON, and ${op} has more.`);
    }
    this.send(json);
    return new Promise((resolve, reject) => this.#pending.set(id, { op, args, resolve, reject }));
  }

  send(message: Frame | string): void {
    if (this.#webSocket.readyState === WebSocket.OPEN) this.#webSocket.send(message);
  }

  end(reason: MusterError): void {
    if (this.#reason) return;
    this.#reason = reason;
    clearInterval(this.#heart);
    this.#webSocket.onmessage = null;
    this.#webSocket.close();
    this.#opened.resolve();
    this.#ended.resolve(reason);
    for (const { reject } of this.#pending.values()) reject(reason);
  }

  #receive(data: string | ArrayBuffer): void {
    this.#silentBeats = 0;
    if (typeof data !== "string") {
      this.#listener.onFrame(data);
      return;
    }
    const message = JSON.parse(data);
    const call = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (message.event) {
      this.#hear(message);
    } else if (message.error) {
      if (call && JOINS.includes(call.op)) this.#listener.onStayed();
      call?.reject(new MusterError(message.error.code, message.error.detail));
    } else if (call) {
      this.#listener.onReply({ op: call.op, args: call.args, result: message.result } as Reply);
      call.resolve(message.result);
    }
  }

  #hear(notice: Notice): void {
    this.#listener.onNotice(notice);
    if (notice.event === "socket/closing") {
      const { code, detail, reconnect } = notice.data;
      this.end(new MusterError(reconnect ? "unavailable" : code, detail));
    }
  }

  #beat(): void {
    // While a long upload drains, the line is alive and a ping would only wait behind it.
    const { bufferedAmount } = this.#webSocket;
    this.#silentBeats = bufferedAmount < this.#unsentBytes ? 0 : this.#silentBeats + 1;
    this.#unsentBytes = bufferedAmount;
    if (this.#silentBeats >= BEATS_UNTIL_LOST) {
      this.end(new MusterError("unavailable", "The server has gone silent."));
    } else if (this.#silentBeats === BEATS_UNTIL_PING) {
      this.send(JSON.stringify({ id: 0, op: "ping" }));
    }
  }
}
