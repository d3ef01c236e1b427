// Every figure in the docs, one benchmark after another: npm run bench -- [--data DIR] [--python PATH]
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

for (const area of readdirSync(import.meta.dirname)) {
  for (const name of ['quality.ts', 'speed.ts']) {
    const script = join(import.meta.dirname, area, name);
    if (!existsSync(script)) continue;
    console.log(`## bench/${area}/${name}\n`);
    execFileSync(process.execPath, ['--import', 'tsx', script, ...process.argv.slice(2)], {
      stdio: 'inherit',
    });
  }
}
