import { ActionIcon } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { withoutTags } from '../../messages/tags.ts';
import { useAddress } from '../address.ts';
import { deleteReview } from '../data/product-edits.ts';
import { report } from '../data/report.ts';
import { WriteDialog } from './write-dialog.tsx';

interface DeleteReviewProps {
  id: string;
  source?: string;
  /** Some of its words, by which to know it. */
  words?: string;
  onDeleted?(): void;
}

/** A button for a review of the product that is on screen. */
export function DeleteReview({ id, source, words, onDeleted }: DeleteReviewProps) {
  const { product } = useAddress().params;
  const [asking, setAsking] = useState(false);
  if (report || !product) return null;
  return (
    <>
      <ActionIcon
        variant="subtle"
        color="gray"
        c="dimmed"
        size="sm"
        aria-label="Delete this review"
        title="Delete this review"
        onClick={() => setAsking(true)}
      >
        <Trash2 size={13} />
      </ActionIcon>
      {asking && (
        <WriteDialog
          title="Delete this review?"
          about="The whole review is erased, and stays deleted if its file is imported again. This cannot be undone."
          action="Delete review"
          isDestructive
          write={() => deleteReview(product, id, source)}
          onDone={onDeleted}
          onClose={() => setAsking(false)}
        >
          {words && (
            <figure className="quote">
              <blockquote dir="auto">{withoutTags(words)}</blockquote>
            </figure>
          )}
        </WriteDialog>
      )}
    </>
  );
}
