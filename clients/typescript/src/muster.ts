import { Account, type App, type Session } from "./account.ts";
import { Connection, type ConnectionListener, type Status } from "./connection.ts";
import { Emitter } from "./emitter.ts";
import { hasCode, isPassing, MusterError } from "./error.ts";
import type { Events, Notice, Reply } from "./events.ts";
import { Ledger } from "./ledger.ts";
import { Lobbies } from "./lobbies.ts";
import { Matches } from "./matches.ts";
import { checkOptions } from "./options.ts";
import { randomSecret } from "./random.ts";
import { CallQueue } from "./retry.ts";
import type { Room } from "./room.ts";
import { Seating } from "./seating.ts";
import type { Args, Call, Operation, Result } from "./types.ts";
import { Watches } from "./watches.ts";

export interface Options extends App {
  /** How long a call is repeated, and the first connection is tried for. The default is 30 s. */
  timeoutMs?: number;
}

/** One player's client of a Muster server. */
export class Muster {
  readonly lobbies: Lobbies;
  readonly matches: Matches;
  readonly #server: URL;
  readonly #app: App;
  readonly #timeoutMs: number;
  readonly #events = new Emitter<Events>();
  readonly #ledger = new Ledger(this.#events);
  readonly #account: Account;
  readonly #seating: Seating;
  readonly #watches: Watches;
  readonly #httpCalls: CallQueue;
  readonly #socketCalls: CallQueue;
  #connection: Connection | undefined;

  /** @param server such as `http://127.0.0.1:4545` */
  constructor(server: string | URL, options: Options = {}) {
    checkOptions(options, "app", "version", "timeoutMs");
    const { app, version, timeoutMs = 30_000 } = options;
    this.#server = parseServer(server);
    this.#app = { app, version };
    this.#timeoutMs = timeoutMs;
    this.#httpCalls = new CallQueue(timeoutMs);
    this.#socketCalls = new CallQueue(timeoutMs);
    this.#account = new Account(this.#server, this.#app, {
      onChanged: () => this.#events.emit("session", this.session),
      onEnded: (reason) => this.#connection?.stop(reason),
    });
    const call = this.call;
    this.#seating = new Seating({ call, socket: () => this.#connection?.socket }, this.#events);
    this.#watches = new Watches(call);
    this.lobbies = new Lobbies(call, this.#ledger.lobbies, this.#watches);
    this.matches = new Matches(call, this.#ledger.matches, () => this.playerId);
  }

  get status(): Status {
    return this.#connection?.status ?? "idle";
  }

  get playerId(): string | undefined {
    return this.#connection?.welcome?.playerId ?? this.session?.playerId;
  }

  /** The name that the socket's player had at `hello`. */
  get name(): string | undefined {
    return this.#connection?.welcome?.name;
  }

  /** The sign-in. Save it at each `session` event, since a refresh token works only once. */
  get session(): Session | undefined {
    return this.#account.session;
  }

  /** The room that the socket is in, which may be a lobby's. */
  get room(): Room | undefined {
    return this.#seating.seat?.room;
  }

  /** Returns the function that removes the listener. `room` and the like are up to date in it. */
  on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void): () => void {
    return this.#events.on(name, listener);
  }

  /**
   * Makes any call, and repeats it with one key until it has an outcome. It goes over the socket
   * after `connect`, and otherwise over HTTP, as all of `auth/` does.
   */
  readonly call: Call = async (op, ...[given]) => {
    // A copy, since the game may change its objects while the call waits.
    const args: Args<typeof op> = {
      key: randomSecret(),
      ...JSON.parse(JSON.stringify({ ...given })),
    };
    const connection = this.#connection;
    if (!connection || op.startsWith("auth/")) return this.#post(op, args);
    return this.#socketCalls.add(op, async (signal) => {
      const socket = await connection.whenOnline();
      signal.throwIfAborted();
      return socket.call(op, args);
    });
  };

  /** Signs in as a guest, the same one each time for the same `device` secret. Returns its id. */
  async guest(guest: Args<"auth/guest"> = {}): Promise<string> {
    return (await this.call("auth/guest", guest)).playerId;
  }

  /** Makes an account, or gives the signed-in guest a login. Returns the player's id. */
  async register(account: Args<"auth/register">): Promise<string> {
    return (await this.call("auth/register", account)).playerId;
  }

  /** Returns the player's id. */
  async login(credentials: Args<"auth/login">): Promise<string> {
    return (await this.call("auth/login", credentials)).playerId;
  }

  /** Takes over a saved sign-in, without any call. */
  restore(session: Session): void {
    this.#account.session = { ...session };
  }

  /** Ends the sign-in, which stops the connection. */
  async logout(): Promise<void> {
    await this.call("auth/logout");
  }

  /**
   * Opens the socket and keeps it open: as the signed-in player, or else as a passing guest of this
   * name. If another player has signed in since, it starts afresh as them. Returns the player's id.
   */
  async connect(options: { name?: string } = {}): Promise<string> {
    checkOptions(options, "name");
    const signedIn = this.session?.playerId;
    if (this.status === "stopped" || (signedIn && signedIn !== this.playerId)) this.close();
    const guest = { ...this.#app, ...options };
    const settings = { server: this.#server, guest, timeoutMs: this.#timeoutMs };
    this.#connection ??= new Connection(settings, this.#account, this.#listener());
    await this.#connection.whenOnline();
    return this.playerId as string;
  }

  /** Joins a room, and makes it with these settings if it is new. */
  async join(room: string, settings?: Omit<Args<"room/join">, "room">): Promise<Room> {
    if (!this.#connection) throw new MusterError("conflict", "Call connect() before join().");
    await this.call("room/join", { ...settings, room });
    const { seat } = this.#seating;
    if (!seat) throw new MusterError("conflict", `You were put out of ${room} at once.`);
    await seat.clock.sync();
    return seat.room;
  }

  /** Leaves the room and closes the socket. Unfinished calls on it fail. The sign-in stays. */
  close(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    if (this.room) connection?.socket?.send(JSON.stringify({ id: 0, op: "room/leave" }));
    connection?.stop(new MusterError("closed", "The client has been closed."));
    this.#ledger.clear();
  }

  #post<Op extends Operation>(op: Op, args: Args<Op>): Promise<Result<Op>> {
    const attempt = async (signal: AbortSignal) => {
      const result = await this.#account.post(op, args, signal);
      this.#ledger.onReply({ op, args, result } as Reply);
      return result as Result<Op>;
    };
    // Too many wrong passwords count for minutes, and someone is waiting to hear so.
    const isUnavailable = (error: unknown) => hasCode(error, "unavailable");
    return this.#httpCalls.add(op, attempt, op === "auth/login" ? isUnavailable : isPassing);
  }

  #listener(): ConnectionListener {
    return {
      onReply: (reply) => {
        this.#seating.onReply(reply);
        this.#ledger.onReply(reply);
      },
      onNotice: (notice) => this.#hear(notice),
      onFrame: (frame) => this.#seating.onFrame(frame),
      onStayed: () => this.#seating.onStayed(),
      restore: (socket, resumed) => this.#seating.restore(socket, resumed),
      onOnline: (playerId, resumed) => {
        this.#catchUp();
        this.#events.emit("online", { playerId, resumed });
      },
      onOffline: (reason) => this.#events.emit("offline", reason),
      onStopped: (reason) => {
        this.#socketCalls.abandon(reason);
        this.#seating.giveUp();
        if (reason.code !== "closed") this.#events.emit("stopped", reason);
      },
    };
  }

  #hear(notice: Notice): void {
    this.#seating.onNotice(notice);
    this.#ledger.onNotice(notice);
    if (notice.event === "lobby/listed") this.#watches.onListed(notice.data);
    this.#events.emit(notice.event, notice.data);
  }

  #catchUp(): void {
    this.#seating.seat?.resendStates();
    void this.#seating.seat?.clock.sync();
    this.#watches.onOnline();
    this.#ledger.catchUp(this.call).then(
      (ids) => {
        for (const id of ids) this.#hear({ event: "lobby/left", data: { id, reason: "unknown" } });
      },
      () => {}, // The next socket tries again.
    );
  }
}

function parseServer(server: string | URL): URL {
  const url = URL.parse(
    String(server)
      .replace(/^ws/, "http")
      .replace(/(\/v1(\/socket)?)?\/?$/, "/"),
  );
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new TypeError(`The server is a URL such as http://127.0.0.1:4545, not "${server}".`);
}
