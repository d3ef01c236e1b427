import { Button, Tooltip } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { describeFailure } from '../format.ts';

interface DownloadButtonProps {
  label: string;
  /** What the file holds, such as the product and the filter. Its name is made of these. */
  about: (string | undefined)[];
  content(): Blob | Promise<Blob>;
}

const MAX_NAME_LENGTH = 150;

export function DownloadButton({ label, about, content }: DownloadButtonProps) {
  const { mutate, isPending, error } = useMutation({
    mutationFn: async () => {
      const words = about.join(' ').match(/[\p{L}\p{M}\p{N}.]+/gu) ?? [];
      const link = document.createElement('a');
      link.href = URL.createObjectURL(await content());
      link.download = `${words.join('-').slice(0, MAX_NAME_LENGTH)}.csv`;
      link.click();
      URL.revokeObjectURL(link.href);
    },
  });
  return (
    <Tooltip label={error ? describeFailure(error) : label} opened={error ? true : undefined}>
      <Button
        variant="default"
        size="xs"
        leftSection={<Download size={14} />}
        loading={isPending}
        onClick={() => mutate()}
        aria-label={label}
      >
        CSV
      </Button>
    </Tooltip>
  );
}
