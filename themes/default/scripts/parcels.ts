// Fetches one thing from the files that the build spreads many over: see generator/render/parcels.go.
import { root } from "./site";

const fetched = new Map<string, Promise<Record<string, unknown>>>();

/** Returns what is under a key in `count` files of one name, or undefined. It throws if the file cannot be had. */
export async function unpack<Thing>(name: string, count: number, key: string): Promise<Thing | undefined> {
  const address = `${root}loremaster/parcels/${name}-${(hash(key) >>> 16) % count}.json`;
  const parcel = fetched.get(address) ?? download(address);
  fetched.set(address, parcel);
  parcel.catch(() => fetched.delete(address));
  const things = await parcel;
  return Object.hasOwn(things, key) ? (things[key] as Thing) : undefined;
}

async function download(address: string): Promise<Record<string, unknown>> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.json();
}

/** This is 32-bit FNV-1a. */
function hash(key: string): number {
  const [offsetBasis, prime] = [2166136261, 16777619];
  return new TextEncoder().encode(key).reduce((sum, byte) => Math.imul(sum ^ byte, prime), offsetBasis);
}
