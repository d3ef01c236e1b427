/** Long work that yields now and then, so that a server can answer other requests in between. */
export type Steps<Result> = Generator<void, Result>;

/** Takes all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const ITEMS_PER_STEP = 64;

export function* visiting<Item>(items: Iterable<Item>, visit: (item: Item) => void): Steps<void> {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % ITEMS_PER_STEP === 0) yield;
  }
}
