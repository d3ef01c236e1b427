import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function onPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function installed() {
  try {
    execFileSync('apt-get', ['update', '-qq']);
    execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } catch (cause) {
    throw new Error(
      'The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path.',
      { cause },
    );
  }
  return onPath();
}

/** Playwright's `fill` of a text field in Firefox goes unnoticed by React, so there it types the text. */
async function launchFirefox(executablePath) {
  // As on a phone, a scrollbar takes none of the page's width.
  const firefoxUserPrefs = { 'ui.useOverlayScrollbars': 1 };
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs });
  const locators = Object.getPrototypeOf((await browser.newPage()).locator('body'));
  const { fill } = locators;
  locators.fill = async function (text) {
    if ((await this.getAttribute('type')) === 'date') return fill.call(this, text);
    await this.selectText();
    await this.press('Delete');
    await this.pressSequentially(text);
  };
  return browser;
}

/** Chromium, unless FIREFOX gives the path of a Firefox. */
export function launchBrowser() {
  if (process.env.FIREFOX) return launchFirefox(process.env.FIREFOX);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath() ?? installed() });
}
