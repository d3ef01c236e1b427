// npx tsx bench/ranking/quality.ts [planted] [hotels] [halves] [verdicts] [--data DIR] [--analyzer NAME] [--cache DIR]
import { reportPlanted } from './planted.ts';
import { reportHalves, reportHotels } from './real.ts';
import { parts } from './sets.ts';
import { reportVerdicts } from './verdict.ts';

const REPORTS = {
  planted: reportPlanted,
  hotels: reportHotels,
  halves: reportHalves,
  verdicts: reportVerdicts,
};

for (const [name, report] of Object.entries(REPORTS)) {
  if (parts.length === 0 || parts.includes(name)) await report();
}
