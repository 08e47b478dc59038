import { useEffect, useState } from 'preact/hooks';
import { isLocked, signOut, token } from '../api.ts';
import { catalogError, loadCatalog, server } from '../catalog.ts';
import { Explorer } from '../explorer/explorer.tsx';
import { ImportDialog } from '../import/import-dialog.tsx';
import { ImportButton, useFileDrop } from '../import/intake.tsx';
import { Failure, Tabs } from '../parts/controls.tsx';
import { navigate, route } from '../route.ts';
import { Workbench } from '../workbench/workbench.tsx';
import { Sidebar } from './sidebar.tsx';
import { SignIn } from './sign-in.tsx';

const PAGES = [
  ['sql', 'SQL'],
  ['explore', 'Explore'],
] as const;

export function App() {
  useEffect(() => {
    void loadCatalog();
    // Other programs make tables too.
    addEventListener('focus', () => isLocked.value || loadCatalog());
  }, []);
  if (isLocked.value) return <SignIn />;
  if (server.value) return <Console />;
  return catalogError.value ? <Failure error={catalogError.value} /> : null;
}

function Console() {
  const { page } = route.value;
  const [isMenuOpen, setMenuOpen] = useState(false);
  const isDragging = useFileDrop();
  return (
    <div class={isDragging ? 'app dropping' : 'app'}>
      <header>
        <button type="button" class="menu" aria-expanded={isMenuOpen} onClick={() => setMenuOpen(!isMenuOpen)}>
          Tables
        </button>
        <h1>ordinaldb</h1>
        <Tabs options={PAGES} value={page} onChange={navigate} />
        <span class="spacer" />
        {server.value?.isReadOnly ? <span class="faint">Read-only</span> : <ImportButton label="Import" />}
        {token.value !== null && (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </header>
      <Sidebar isOpen={isMenuOpen} onPick={() => setMenuOpen(false)} />
      <main>{page === 'sql' ? <Workbench /> : <Explorer />}</main>
      <ImportDialog />
    </div>
  );
}
