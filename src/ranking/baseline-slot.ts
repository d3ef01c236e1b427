/** The place of a method from `baselines/`, so that the main path need not import it. */
export class BaselineSlot<Method> {
  #method?: Method;

  fill(method: Method): void {
    this.#method = method;
  }

  get method(): Method {
    if (!this.#method) throw new Error('a baseline was used before its loader in baselines/load.ts had run');
    return this.#method;
  }
}
