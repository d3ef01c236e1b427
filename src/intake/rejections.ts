import type { Receipt } from '../messages/api.ts';

const MAX_LISTED = 1000;

/** The entries of a file or a request that cannot be used, as a receipt gives them. */
export class Rejections {
  readonly #rejected: Receipt['rejected'] = [];
  #unlisted = 0;

  add(rejection: Receipt['rejected'][number]): void {
    if (this.#rejected.length < MAX_LISTED) this.#rejected.push(rejection);
    else this.#unlisted++;
  }

  listed(): Omit<Receipt, 'accepted'> {
    return { rejected: this.#rejected, ...(this.#unlisted > 0 && { unlisted: this.#unlisted }) };
  }
}
