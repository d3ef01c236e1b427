import { fileURLToPath } from 'node:url';

/** The built command. The benchmarks use it too, so this file imports nothing from vitest. */
export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
