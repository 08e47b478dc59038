import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeCompletion,
  completionKeymap,
} from '@codemirror/autocomplete';
import { SQLDialect } from '@codemirror/lang-sql';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension, Prec } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type ServerInfo, server } from '../catalog.ts';
import { complete } from './completion.ts';
import type { Tab } from './tab.ts';

/** Enter always starts a line, and Tab takes a completion. */
const COMPLETION_KEYS = [
  ...completionKeymap.filter(({ key }) => key !== 'Enter'),
  { key: 'Tab', run: acceptCompletion },
];

function extensionsFor(tab: Tab): Extension {
  const { reserved, unreserved } = (server.value as ServerInfo).keywords;
  const runKey = EditorView.domEventHandlers({
    keydown(event, view) {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return false;
      closeCompletion(view);
      // A key that is held down must not repeat a write.
      if (!event.repeat) void tab.run();
      return true;
    },
  });
  return [
    Prec.highest([runKey, keymap.of(COMPLETION_KEYS)]),
    minimalSetup,
    lineNumbers(),
    bracketMatching(),
    closeBrackets(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'SQL' }),
    placeholder('Write SQL, and press Ctrl+Enter to run it.'),
    SQLDialect.define({ keywords: [...reserved, ...unreserved].join(' ').toLowerCase() }).language,
    syntaxHighlighting(classHighlighter),
    autocompletion({ override: [complete], defaultKeymap: false, icons: false, interactionDelay: 0 }),
    EditorView.updateListener.of(({ state, docChanged }) => {
      tab.editorState = state;
      if (docChanged) tab.edit(state.doc.toString());
    }),
  ];
}

export function Editor({ tab }: { tab: Tab }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const state = tab.editorState ?? EditorState.create({ doc: tab.text.peek(), extensions: extensionsFor(tab) });
    const view = new EditorView({ state, parent: ref.current as HTMLElement });
    view.focus();
    return () => view.destroy();
  }, [tab]);
  return <div class="editor" ref={ref} />;
}
