import { useMutation } from '@tanstack/react-query';
import { createContext } from 'react';
import { type Edit, saveEdit } from '../../messages/taxonomy-sections.ts';
import { isRefusal } from './backend.ts';
import { readTaxonomy, writeTaxonomy } from './server.ts';
import { queryClient } from './use-read.ts';

const ATTEMPTS = 5;

/** Saves edits of one product's taxonomy, one after another. Its data is the last edit's before and after. */
export function useEditor(productId: string) {
  return useMutation({
    scope: { id: `taxonomy ${productId}` },
    mutationFn: (edit: Edit) => saveEdit(edit, productId, { read: readTaxonomy, write: writeTaxonomy }),
    retry: (failures, error) => isRefusal(error, 412) && failures < ATTEMPTS,
    retryDelay: 0,
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['definitions'] }),
  });
}

/** Saves an edit, then calls `onSaved`. A saved report has none. */
export const Save = createContext<((edit: Edit, onSaved?: () => void) => void) | undefined>(undefined);
