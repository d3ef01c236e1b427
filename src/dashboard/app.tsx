import { Alert, Button, Container, Text } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { useDidUpdate } from '@mantine/hooks';
import { Compass, FileUp, Unplug } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { addressOf, useAddress } from './address.ts';
import { FaultBoundary } from './components/fault-boundary.tsx';
import { Notice } from './components/notice.tsx';
import { TokenForm } from './components/token-form.tsx';
import { LiveControls, TopBar } from './components/top-bar.tsx';
import { report } from './data/report.ts';
import { useLive } from './data/use-live.ts';
import { day } from './format.ts';
import { useFiles } from './imports/use-files.ts';
import { Editing } from './themes/editing.tsx';
import { Compare } from './views/compare.tsx';
import { Import } from './views/import.tsx';
import { PRODUCT_VIEWS, Product } from './views/product.tsx';
import { Products } from './views/products.tsx';

export function App() {
  return report ? <SavedReport createdAt={report.createdAt} /> : <Dashboard />;
}

function SavedReport({ createdAt }: { createdAt: string }) {
  const status = (
    <Text size="sm" c="dimmed">
      Report of {day(createdAt)}
    </Text>
  );
  return (
    <Frame status={status}>
      <View />
    </Frame>
  );
}

function Dashboard() {
  const { view, params } = useAddress();
  const [paused, setPaused] = useState(false);
  const connection = useLive(params.product, paused);
  const files = useFiles();

  if (connection === 'locked') {
    return (
      <Frame>
        <Container size={420} mt="10vh" p={0}>
          <TokenForm title="This server asks for a token" needs="read" onSaved={() => location.reload()} />
        </Container>
      </Frame>
    );
  }
  return (
    <Frame status={<LiveControls connection={connection} paused={paused} onPause={setPaused} />}>
      {connection === 'disconnected' && !paused && (
        <Alert color="yellow" icon={<Unplug size={18} />} title="Disconnected from the server" mb="md">
          These are the last figures received. The page reconnects by itself.
        </Alert>
      )}
      {view === 'import' ? <Import files={files} /> : <View />}
      <Dropzone.FullScreen
        aria-hidden
        activateOnKeyboard={false}
        onDrop={(dropped) => {
          files.add(dropped);
          location.assign(addressOf('import'));
        }}
      >
        <Notice icon={FileUp} title="Drop review files to import them" />
      </Dropzone.FullScreen>
    </Frame>
  );
}

function Frame({ status, children }: { status?: ReactNode; children: ReactNode }) {
  const { view, params } = useAddress();
  const main = useRef<HTMLElement>(null);
  // A new view starts at its top, for the eye and for the keyboard.
  useDidUpdate(() => {
    scrollTo(0, 0);
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [view, params.product, params.aspect, params.theme]);
  return (
    <>
      <TopBar status={status} onSkip={() => main.current?.focus()} />
      <main ref={main} tabIndex={-1}>
        <Container size={1360} px={{ base: 'sm', sm: 'xl' }} pt="lg" pb={64}>
          <Editing key={params.product} productId={params.product ?? ''}>
            <FaultBoundary key={`${view} ${params.product}`}>{children}</FaultBoundary>
          </Editing>
        </Container>
      </main>
    </>
  );
}

function View() {
  const { view, params } = useAddress();
  const only = report?.totalProducts === 1 ? report.products[0]?.card.productId : undefined;
  if (view === '') return only ? <Product productId={only} view="overview" /> : <Products />;
  if (view === 'compare') return <Compare />;
  if (params.product && PRODUCT_VIEWS.has(view)) {
    return <Product key={params.product} productId={params.product} view={view} />;
  }
  return (
    <Notice icon={Compass} title="There is no such page">
      <Button component="a" href={addressOf('')} variant="default">
        See all products
      </Button>
    </Notice>
  );
}
