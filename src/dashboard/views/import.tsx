import {
  Alert,
  Button,
  Container,
  Group,
  List,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
  Title,
} from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { useDocumentTitle } from '@mantine/hooks';
import { CircleAlert, FileUp } from 'lucide-react';
import { useState } from 'react';
import type { ImportReceipt } from '../../messages/api.ts';
import { addressOf } from '../address.ts';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { TokenForm } from '../components/token-form.tsx';
import { needsToken } from '../data/backend.ts';
import { IMPORT_LIMIT, type Importer } from '../data/use-import.ts';
import { capitalized, counted, describeFailure } from '../format.ts';

const LISTED = 10;

const DATE_ORDERS = [
  { value: '', label: 'As the file suggests' },
  { value: 'dmy', label: 'Day first' },
  { value: 'mdy', label: 'Month first' },
];

export function Import({ importer }: { importer: Importer }) {
  const [typed, setTyped] = useState({
    product: '',
    scale: '',
    dateOrder: '',
    sheet: '',
    encoding: '',
    map: '',
  });
  const field = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: (event: { target: { value: string } }) => setTyped({ ...typed, [name]: event.target.value }),
  });
  const send = (file: File) =>
    importer.mutate({ file, options: { ...typed, map: typed.map.split('\n').map((line) => line.trim()) } });
  const { data, error, isPending, failureCount, variables } = importer;
  const file = variables?.file;
  useDocumentTitle('Import · aspectrank');
  return (
    <Container size={760} p={0}>
      <Stack>
        <div>
          <Title size="h2">Import reviews</Title>
          <Text size="sm" c="dimmed">
            Importing the same file twice changes nothing.
          </Text>
        </div>
        <Dropzone
          multiple={false}
          radius="lg"
          loading={isPending}
          onDrop={([file]) => send(file)}
          aria-label="Choose a review file"
          inputProps={{ 'aria-label': 'Review file' }}
        >
          <Notice
            icon={FileUp}
            title="Drop one file here, or click to choose it"
            about={`CSV, Excel, JSON or JSON Lines, plain or gzipped, up to ${IMPORT_LIMIT}`}
          />
        </Dropzone>
        {isPending && (
          <Text size="sm" c="dimmed" role="status">
            {failureCount > 0
              ? 'The server is catching up. Trying again shortly…'
              : `Importing ${file?.name}…`}
          </Text>
        )}
        {file && data && <Receipt name={file.name} receipt={data} />}
        {file &&
          error &&
          (needsToken(error) ? (
            <TokenForm title="Importing needs the write token" onSaved={() => send(file)} />
          ) : (
            <Alert color="red" icon={<CircleAlert size={18} />} title={`${file.name} was not imported`}>
              <Text size="sm">{describeFailure(error)}</Text>
              <Button variant="default" size="xs" mt="xs" onClick={() => send(file)}>
                Try again with the options below
              </Button>
            </Alert>
          ))}
        <Panel title="Options" about="Needed only where a file is misread.">
          <SimpleGrid cols={{ base: 1, sm: 3 }} mb="sm">
            <TextInput label="Product" description="Names it, or keeps only this one" {...field('product')} />
            <TextInput
              label="Rating scale"
              description="Lowest and highest rating"
              placeholder="1-10"
              {...field('scale')}
            />
            <NativeSelect
              label="Dates"
              description="How to read 03/04/2026"
              data={DATE_ORDERS}
              {...field('dateOrder')}
            />
            <TextInput label="Sheet" description="Of a workbook that has several" {...field('sheet')} />
            <TextInput
              label="Encoding"
              description="Of a file that is not UTF-8"
              placeholder="windows-1252"
              {...field('encoding')}
            />
          </SimpleGrid>
          <Textarea
            label="Columns"
            description="One field=column on each line"
            placeholder={'text=Review body\nrating=Stars'}
            rows={2}
            {...field('map')}
          />
        </Panel>
      </Stack>
    </Container>
  );
}

function Receipt({ name, receipt }: { name: string; receipt: ImportReceipt }) {
  const { accepted, rejected, unlisted = 0, products, notes } = receipt;
  const left = rejected.length + unlisted;
  return (
    <div role="status">
      <Panel
        title={`Imported ${counted(accepted, 'review')} of ${counted(products.length, 'product')}`}
        about={name}
      >
        <Stack gap="sm">
          <Group gap="xs">
            {products.slice(0, LISTED).map((product) => (
              <Button
                key={product}
                component="a"
                href={addressOf('overview', { product })}
                variant="light"
                size="xs"
                maw="100%"
              >
                Open {product}
              </Button>
            ))}
            {products.length > LISTED && (
              <Button component="a" href={addressOf('')} variant="default" size="xs">
                See all products
              </Button>
            )}
          </Group>
          <List size="sm" c="dimmed">
            {[...new Set(notes)].map((note) => (
              <List.Item key={note}>{capitalized(note)}</List.Item>
            ))}
          </List>
          {left > 0 && (
            <Alert color="yellow" role="note" title={`${counted(left, 'row')} could not be used`}>
              {rejected.slice(0, LISTED).map(({ index, line, cause }) => (
                <Text key={`${index} ${line}`} size="sm">
                  Line {line ?? index + 1}: {cause}
                </Text>
              ))}
            </Alert>
          )}
        </Stack>
      </Panel>
    </div>
  );
}
