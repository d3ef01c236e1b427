import { useRef, useState } from 'react';
import type { ImportReceipt } from '../../messages/imports.ts';

export interface ChosenFile {
  key: number;
  file: File;
  /** Once it is imported. */
  receipt?: ImportReceipt;
}

/** The files that have been dropped, in order. Each is previewed in its turn, with options of its own. */
export function useFiles() {
  const [chosen, setChosen] = useState<ChosenFile[]>([]);
  const count = useRef(0);
  return {
    imported: chosen.filter(({ receipt }) => receipt),
    waiting: chosen.filter(({ receipt }) => !receipt),
    /** New files come first, and the receipts of earlier ones give way to them. */
    add(files: File[]) {
      const added = files.map((file) => ({ key: count.current++, file }));
      setChosen((all) => [...added, ...all.filter(({ receipt }) => !receipt)]);
    },
    finish: (key: number, receipt: ImportReceipt) =>
      setChosen((all) => all.map((each) => (each.key === key ? { ...each, receipt } : each))),
    remove: (key: number) => setChosen((all) => all.filter((each) => each.key !== key)),
  };
}

export type Files = ReturnType<typeof useFiles>;
