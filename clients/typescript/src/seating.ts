import type { Emitter } from "./emitter.ts";
import { isPassing, MusterError } from "./error.ts";
import type { Events, Notice, Reply } from "./events.ts";
import { readFrame } from "./frames.ts";
import { type Line, Seat, type WayBack } from "./seat.ts";
import type { Socket } from "./socket.ts";
import type { Lobby, RoomView } from "./types.ts";

/** Follows which room the socket is in, and brings a new socket back there. */
export class Seating {
  seat: Seat | undefined;
  readonly #line: Line;
  readonly #events: Emitter<Events>;
  #playerId = "";

  constructor(line: Line, events: Emitter<Events>) {
    this.#line = line;
    this.#events = events;
  }

  onReply(reply: Reply): void {
    const { op, args, result } = reply;
    switch (op) {
      case "hello":
        this.#playerId = result.playerId;
        if (this.seat) this.seat.isTaken = false;
        this.#refresh(result);
        break;
      case "room/join":
        this.#take(result, { op, args });
        break;
      case "lobby/create":
      case "lobby/join":
        this.#enter(result, args.password, args.member);
        break;
      case "lobby/quick-join":
        this.#enter(result, args.create?.password, args.member);
        break;
      case "room/leave":
        this.giveUp();
        break;
      default:
        this.seat?.onReply(reply);
    }
  }

  onNotice(notice: Notice): void {
    const { event, data } = notice;
    const room = this.seat?.room;
    if (event === "room/gap") this.#refresh(data);
    else this.seat?.onNotice(notice);
    if (
      event === "room/replaced" ||
      (event === "room/left" && data.entity === room?.entity) ||
      (event === "lobby/left" && data.id === room?.name)
    ) {
      this.giveUp();
    }
  }

  onFrame(frame: ArrayBuffer): void {
    if (!this.seat) return;
    const { picture, clock } = this.seat;
    for (const item of readFrame(frame, picture.tickRate)) {
      if ("from" in item) {
        this.#events.emit("packet", item);
      } else if (picture.isOthers(item.entity)) {
        const isFirst = !picture.states.has(item.entity);
        clock.witness(item.timeMs);
        picture.states.set(item.entity, item);
        this.#events.emit("state", { ...item, isFirst });
      }
    }
  }

  /** States were held back while the socket tried to join another room. */
  onStayed(): void {
    if (this.seat?.isTaken) this.seat.resendStates();
  }

  /** Joins the room again, unless `hello` has brought the seat back. */
  async restore(socket: Socket, resumed: boolean): Promise<void> {
    const { seat } = this;
    if (!seat || seat.isTaken) return;
    try {
      if (resumed && seat.wayBack.op === "lobby/join") {
        // The outage was short, so whoever is out by now was put out, and must not slip back in.
        const { ids } = await socket.call("lobby/mine", {});
        if (!ids.includes(seat.room.name)) {
          throw new MusterError("not_found", "You are no longer in the lobby.");
        }
      }
      await seat.rejoin(socket);
    } catch (error) {
      if (isPassing(error) || !(error instanceof MusterError)) throw error;
      this.giveUp();
      this.#events.emit("unseated", error);
    }
  }

  giveUp(): void {
    this.seat?.giveUp();
    this.seat = undefined;
  }

  /** `hello` and `room/gap` have either all the fields of a view or none. */
  #refresh(view: Partial<RoomView>): void {
    if (view.room === this.seat?.room.name) this.seat?.reset(view as RoomView);
  }

  #take(view: RoomView, wayBack: WayBack): void {
    if (this.seat?.room.name !== view.room) this.giveUp();
    this.seat ??= new Seat(view.room, wayBack, this.#line);
    this.seat.wayBack = { ...wayBack, args: { ...wayBack.args, key: undefined } } as WayBack;
    this.seat.reset(view);
  }

  #enter(lobby: Lobby, password?: string, member?: LobbyMember): void {
    // A new player, as a passing guest is after a long outage, finds an unlisted lobby by code only.
    const address = lobby.privacy === "private" ? { id: lobby.id } : { code: lobby.code };
    const args = { ...address, member, password: lobby.hasPassword ? password : undefined };
    this.#take(viewOf(lobby, this.#playerId), { op: "lobby/join", args });
  }
}

type LobbyMember = Extract<WayBack, { op: "lobby/join" }>["args"]["member"];

/** A lobby's room, as far as the lobby tells of it. There, entities are peer numbers. */
function viewOf(lobby: Lobby, ownId: string): RoomView {
  const peerOf = (id: string) => lobby.members.find(({ playerId }) => playerId === id)?.peer ?? 0;
  return {
    room: lobby.id,
    entity: peerOf(ownId),
    host: peerOf(lobby.hostId),
    capacity: lobby.maxPlayers,
    tickRate: lobby.tickRate,
    members: lobby.members.map(({ peer: entity, playerId, name, away }) => {
      return { entity, playerId, name, away };
    }),
    spawned: [],
    data: {},
  };
}
