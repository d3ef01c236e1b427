import type { ReviewFilter } from '../../messages/found-review.ts';
import { report } from '../data/report.ts';
import { reviewsAsCsv } from '../data/server.ts';
import { describeSlice } from '../format.ts';
import { DownloadButton } from './download-button.tsx';

/** Downloads every review that a list pages through. */
export function ReviewsCsvButton({ productId, ...filter }: ReviewFilter & { productId: string }) {
  const { aspect, polarity, theme, search } = filter;
  return (
    !report && (
      <DownloadButton
        label="Download these reviews as CSV"
        about={[productId, 'reviews', aspect, polarity, theme, search, describeSlice(filter)]}
        content={() => reviewsAsCsv(productId, filter)}
      />
    )
  );
}
