import { Container, Group, Stack, Text, Title } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { useDocumentTitle } from '@mantine/hooks';
import { FileUp } from 'lucide-react';
import { Notice } from '../components/notice.tsx';
import { IMPORT_LIMIT } from '../data/imports.ts';
import { queryClient } from '../data/use-read.ts';
import { counted } from '../format.ts';
import { History } from '../imports/history.tsx';
import { Preview } from '../imports/preview.tsx';
import { Receipt } from '../imports/receipt.tsx';
import type { Files } from '../imports/use-files.ts';

export function Import({ files }: { files: Files }) {
  const { imported, waiting } = files;
  const [current, ...later] = waiting;
  useDocumentTitle('Import · aspectrank');

  const readAgain = (name: string) => queryClient.invalidateQueries({ queryKey: [name] });
  const onUndone = (id: string) => {
    for (const { key, receipt } of imported) if (receipt?.id === id) files.remove(key);
    readAgain('imports');
    readAgain('preview');
  };
  return (
    <Container size={960} p={0}>
      <Stack>
        <div>
          <Title size="h2">Import reviews</Title>
          <Text size="sm" c="dimmed">
            You see how a file is read before anything is stored, and you can undo an import afterwards.
          </Text>
        </div>
        <Dropzone
          radius="lg"
          onDrop={files.add}
          aria-label="Choose review files"
          inputProps={{ 'aria-label': 'Review files' }}
        >
          {current || imported.length > 0 ? (
            <Group justify="center" gap="xs" c="dimmed" wrap="nowrap">
              <FileUp size={16} />
              <Text size="sm">Drop more files here, or click to choose them</Text>
            </Group>
          ) : (
            <Notice
              icon={FileUp}
              title="Drop review files here, or click to choose them"
              about={`An export as it comes: CSV, Excel, JSON or JSON Lines, plain or gzipped, up to ${IMPORT_LIMIT} each`}
            />
          )}
        </Dropzone>
        {imported.map(
          ({ key, file, receipt }) =>
            receipt && <Receipt key={key} name={file.name} receipt={receipt} onUndone={onUndone} />,
        )}
        {later.length > 0 && (
          <Text size="sm" c="dimmed" role="status" lineClamp={2}>
            {counted(later.length, 'more file')} after this one:{' '}
            {later.map(({ file }) => file.name).join(', ')}
          </Text>
        )}
        {current && (
          <Preview
            key={current.key}
            chosen={current}
            onImported={(receipt) => {
              files.finish(current.key, receipt);
              readAgain('imports');
              scrollTo(0, 0);
            }}
            onCancel={() => files.remove(current.key)}
          />
        )}
        <History onUndone={onUndone} />
      </Stack>
    </Container>
  );
}
