/** Long work that yields now and then, so that a server can answer other requests in between. */
export type Steps<Result> = Generator<void, Result>;

/** Takes all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
