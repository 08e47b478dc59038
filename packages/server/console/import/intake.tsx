/** The two ways in for a file: choosing it, and dropping it. */

import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';

/** The files that wait for their turn. The dialog shows the first. */
export const queue = signal<readonly File[]>([]);

function enqueue(files?: FileList | null): void {
  queue.value = [...queue.value, ...(files ?? [])];
}

export function ImportButton({ label, class: className }: { label: string; class?: string }) {
  const choose = (): void => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.onchange = () => enqueue(input.files);
    input.click();
  };
  return (
    <button type="button" class={className} onClick={choose}>
      {label}
    </button>
  );
}

/** Takes files that are dropped anywhere on the page, and says whether some are being dragged over it. */
export function useFileDrop(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Otherwise the browser would open the file, or the editor paste it.
      event.preventDefault();
      event.stopPropagation();
      setDragging(event.type === 'dragover');
      if (event.type === 'drop') enqueue(event.dataTransfer.files);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, handle, { capture: true, signal: listeners.signal });
    return () => listeners.abort();
  }, []);
  return isDragging;
}
