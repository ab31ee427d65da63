import type { RoomClock } from "./clock.ts";
import {
  type Bytes,
  type Frame,
  ownStateFrame,
  type PacketOptions,
  packetFrame,
  type State,
  spawnedStateFrame,
} from "./frames.ts";
import { checkOptions } from "./options.ts";
import type { Picture } from "./picture.ts";
import type { Args, Blueprint, Call, Member, Spawned } from "./types.ts";

/** What a room needs of the seat that its player has in it. */
export interface RoomSeat {
  readonly picture: Picture;
  readonly clock: RoomClock;
  readonly call: Call;
  /** Returns whether the frame was sent. */
  send(frame: Frame): boolean;
  /** Sends a state, and keeps it for the next socket. */
  sendState(frame: Frame, spawned?: number): void;
}

/** A room as the player sees it now. The same object lasts through reconnects. */
export class Room {
  /** For a lobby's room, the lobby's id. */
  readonly name: string;
  /** By entity, with the player's own. */
  readonly members: ReadonlyMap<number, Member>;
  readonly spawned: ReadonlyMap<number, Spawned>;
  readonly data: ReadonlyMap<string, unknown>;
  /** The latest state that has come for each entity in sight. */
  readonly states: ReadonlyMap<number, State>;
  readonly #seat: RoomSeat;

  constructor(name: string, seat: RoomSeat) {
    this.name = name;
    this.#seat = seat;
    this.members = seat.picture.members;
    this.spawned = seat.picture.spawned;
    this.data = seat.picture.data;
    this.states = seat.picture.states;
  }

  /** The player's own. It can change if the player has to join anew after a long outage. */
  get entity(): number {
    return this.#seat.picture.entity;
  }

  /** The host's entity. */
  get host(): number {
    return this.#seat.picture.host;
  }

  /** The room's clock, which all members share. */
  get timeMs(): number {
    return this.#seat.clock.timeMs;
  }

  get roundTripMs(): number {
    return this.#seat.clock.roundTripMs;
  }

  /** Sends 1 to 255 bytes as the state of the player's entity, or of a spawned one that it owns. */
  sendState(state: Bytes, entity = this.entity): void {
    if (entity === this.entity) this.#seat.sendState(ownStateFrame(state));
    else this.#seat.sendState(spawnedStateFrame(entity, state), entity);
  }

  /** Sends up to 1 MiB, by default reliably to all others. While offline it returns false. */
  sendPacket(payload: Bytes, options?: PacketOptions): boolean {
    return this.#seat.send(packetFrame(payload, options));
  }

  /** Changes the room's data. With `expected`, any other value is a `conflict`. Null is no value. */
  async set(name: string, value: unknown, condition: { expected?: unknown } = {}): Promise<void> {
    checkOptions(condition, "expected");
    const expected = "expected" in condition ? (condition.expected ?? null) : undefined;
    await this.#seat.call("room/set", { name, value, expected });
  }

  /** Returns the new entity. `room/spawn` makes many at once. */
  async spawn(blueprint: Blueprint): Promise<number> {
    const { entities } = await this.#seat.call("room/spawn", { entities: [blueprint] });
    return entities[0] as number;
  }

  async despawn(...entities: number[]): Promise<void> {
    await this.#seat.call("room/despawn", { entities });
  }

  /** Asks for a spawned entity. If that is not granted at once, its owner has been asked. */
  async request(entity: number): Promise<boolean> {
    const from = this.spawned.get(entity)?.owner ?? this.entity;
    return (await this.#seat.call("room/request", { entity, from })).granted;
  }

  async give(entity: number, to: number): Promise<void> {
    await this.#seat.call("room/give", { entity, to });
  }

  /** Puts an entity, by default the player's, in one group or in none. */
  async setGroup(membership: Args<"room/group">): Promise<void> {
    await this.#seat.call("room/group", membership);
  }

  /** Chooses the groups, the radius or the bandwidth of the states that come. */
  async setInterest(interest: Args<"room/interest">): Promise<void> {
    await this.#seat.call("room/interest", interest);
  }

  /** Tells the others at once. To leave a lobby too, use `lobbies.leave`. */
  async leave(): Promise<void> {
    await this.#seat.call("room/leave");
  }
}
