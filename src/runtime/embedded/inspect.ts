/** A program that opens a data file. It prints what is wrong with it, dies of it, or says nothing. */
import { statSync } from 'node:fs';
import { ABORT, open } from 'lmdb';
import { causeOf } from '../../messages/errors.ts';

const path = process.argv[2];
try {
  const root = open<Buffer, string>({ path, overlappingSync: false });
  const { pageSize, lastPageNumber } = root.getStats() as { pageSize: number; lastPageNumber: number };
  const { size } = statSync(path);
  // A whole file is short too if its last pages were freed before they were ever written.
  if (size < (lastPageNumber + 1) * pageSize) {
    if (size % pageSize !== 0) throw new Error('it is cut short');
    for (const name of [...root.getKeys()]) {
      const database = root.openDB({ name, encoding: 'binary', keyEncoding: 'binary' });
      for (const _entry of database.getRange());
    }
    // Only a write reads the list of free pages.
    root.transactionSync(() => {
      root.putSync('never committed', Buffer.alloc(pageSize * 1024));
      return ABORT;
    });
  }
} catch (error) {
  console.log(causeOf(error));
}
