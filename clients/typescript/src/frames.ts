import { checkOptions } from "./options.ts";

const STATE = 1;
const PACKET = 2;
const STATES = 3;
const RECIPIENTS = { others: 0xffff, host: 0xfffe };
const RELIABLE = 1;
const ALL_BUT = 2;
const MAX_STATE_BYTES = 255;
const MAX_PACKET_BYTES = 1 << 20;

export type Bytes = ArrayBuffer | ArrayBufferView;
export type Frame = Uint8Array<ArrayBuffer>;

export interface State {
  entity: number;
  /** When the server sent it, by the room's clock. */
  timeMs: number;
  bytes: Uint8Array;
  /** The same bytes, for reading numbers. */
  view: DataView;
}

export interface Packet {
  /** The sender's entity. */
  from: number;
  channel: number;
  bytes: Uint8Array;
  /** The same bytes, for reading numbers. */
  view: DataView;
}

export interface PacketOptions {
  /** An entity, the host, all others (the default), or all others but one. */
  to?: number | "host" | "others" | { allBut: number };
  /** From 0, the default, to 255. */
  channel?: number;
  /** True by default. */
  reliable?: boolean;
}

/** `01`, bytes: the state of the sender's own entity. */
export function ownStateFrame(state: Bytes): Frame {
  return frameOf([STATE], stateBytes(state));
}

/** `03`, u16 entity, u8 length, bytes: the state of a spawned entity. */
export function spawnedStateFrame(entity: number, state: Bytes): Frame {
  const bytes = stateBytes(state);
  return frameOf([STATES, ...u16("An entity", entity), bytes.length], bytes);
}

/** `02`, u16 recipient, u8 channel, u8 flags, payload. */
export function packetFrame(payload: Bytes, options: PacketOptions = {}): Frame {
  checkOptions(options, "to", "channel", "reliable");
  const { to = "others", channel = 0, reliable = true } = options;
  const bytes = bytesOf(payload);
  within("A packet's length", bytes.length, 0, MAX_PACKET_BYTES);
  within("A channel", channel, 0, 255);
  const isAllBut = typeof to === "object";
  const recipient = isAllBut ? to.allBut : typeof to === "string" ? (RECIPIENTS[to] ?? to) : to;
  const flags = (reliable ? RELIABLE : 0) | (isAllBut ? ALL_BUT : 0);
  return frameOf([PACKET, ...u16("A recipient", recipient), channel, flags], bytes);
}

/** Reads a frame from the server. Kinds that this client does not know are skipped. */
export function readFrame(frame: ArrayBuffer, tickRate: number): (State | Packet)[] {
  const view = new DataView(frame);
  const kind = view.getUint8(0);
  if (kind === PACKET) {
    return [{ from: view.getUint16(1, true), channel: view.getUint8(3), ...part(frame, 4) }];
  }
  const states: State[] = [];
  if (kind === STATE) {
    // Without a tick rate, ticks are milliseconds.
    const timeMs = (view.getUint32(1, true) * 1000) / (tickRate || 1000);
    for (let at = 5; at < frame.byteLength; at += 3 + view.getUint8(at + 2)) {
      const entity = view.getUint16(at, true);
      states.push({ entity, timeMs, ...part(frame, at + 3, view.getUint8(at + 2)) });
    }
  }
  return states;
}

function part(frame: ArrayBuffer, offset: number, length?: number) {
  return {
    bytes: new Uint8Array(frame, offset, length),
    view: new DataView(frame, offset, length),
  };
}

function frameOf(header: number[], body: Uint8Array): Frame {
  const frame = new Uint8Array(header.length + body.length);
  frame.set(header);
  frame.set(body, header.length);
  return frame;
}

function stateBytes(state: Bytes): Uint8Array {
  const bytes = bytesOf(state);
  within("A state's length", bytes.length, 1, MAX_STATE_BYTES);
  return bytes;
}

function bytesOf(data: Bytes): Uint8Array {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError(
    "Give a typed array, a DataView or an ArrayBuffer. TextEncoder encodes text.",
  );
}

function u16(what: string, value: number): number[] {
  within(what, value, 0, 0xffff);
  return [value & 0xff, value >> 8];
}

function within(what: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${what} is a whole number from ${min} to ${max}, not ${value}.`);
  }
}
