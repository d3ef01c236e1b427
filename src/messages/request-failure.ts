import { retryAfterMs } from '../retry.ts';
import { InputError } from './errors.ts';

/** A request to another's service failed. The message must hold no part of it that may be a secret. */
export class RequestFailure extends InputError {
  /** Absent where no whole answer came. */
  readonly status?: number;
  readonly retryAfterMs: number;

  constructor(message: string, response?: Response) {
    super(message);
    this.status = response?.status;
    this.retryAfterMs = response ? retryAfterMs(response.headers) : 0;
  }
}
