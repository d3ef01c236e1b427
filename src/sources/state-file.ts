import { readFile, rename, writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { causeOf, InputError } from '../messages/errors.ts';
import { parseJson } from '../messages/json.ts';

const State = z.object({ type: z.literal('source-positions'), positions: z.record(z.string(), z.unknown()) });
type State = z.infer<typeof State>;

/** The positions of `pull --state`. Without a path they last only for the run. */
export async function openStateFile(path?: string) {
  const state: State = (path && (await read(path))) || { type: 'source-positions', positions: {} };
  async function save() {
    if (!path) return;
    try {
      // A file that is replaced whole is never found half written.
      await writeFile(`${path}.new`, JSON.stringify(state), { flush: true });
      await rename(`${path}.new`, path);
    } catch (error) {
      throw new InputError(`cannot write ${path}: ${causeOf(error)}`);
    }
  }
  // A file that cannot be written is better found out before any review is printed.
  await save();
  return {
    get: (key: string) => state.positions[key],
    set(key: string, position: unknown) {
      state.positions[key] = position;
      return save();
    },
  };
}

async function read(path: string): Promise<State | undefined> {
  const json = await readFile(path, 'utf8').catch((error) => {
    if (error.code === 'ENOENT') return '';
    throw new InputError(`cannot read ${path}: ${causeOf(error)}`);
  });
  if (json.trim() === '') return undefined;
  const { data } = State.safeParse(parseJson(json).value);
  if (!data) throw new InputError(`${path} is not a file that \`pull --state\` wrote. Name another.`);
  return data;
}
