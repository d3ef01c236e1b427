/** Reads ahead until `enough` says so. `all` then starts again from the first item. */
export async function peek<Item>(
  items: AsyncIterable<Item>,
  enough: (latest: Item) => boolean,
): Promise<{ head: Item[]; all: AsyncIterable<Item> }> {
  const iterator = items[Symbol.asyncIterator]();
  const head: Item[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head.push(next.value);
    if (enough(next.value)) break;
  }
  const replay = [...head];
  async function* all() {
    try {
      yield* replay.splice(0);
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}

/** An `enough` for `peek` that waits for a total length. */
export function lengthReaches(length: number): (latest: { length: number }) => boolean {
  let seen = 0;
  return (latest) => {
    seen += latest.length;
    return seen >= length;
  };
}
