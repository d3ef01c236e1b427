// `prepare` runs this, so that a build without its tools ends with the fix instead of "tsc: not found".
//
// To install from a git URL, npm runs a second `npm install` in a temporary clone. With -g that one inherits
// npm_config_global: it installs no build tools, and links the clone where the package should go. Fetching the tools
// here would only trade this failure for a "success" that leaves a link to a deleted folder.
import { existsSync } from 'node:fs';

if (!existsSync(new URL('../node_modules/typescript', import.meta.url))) {
  console.error(`aspectrank cannot be built, since npm has not installed its build tools.
In a clone, run first:       npm ci
From a git URL, globally:    npm install -g "$(npm pack --silent git+URL)"`);
  process.exit(1);
}
