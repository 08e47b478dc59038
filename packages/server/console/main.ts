import { h, render } from 'preact';
import { App } from './shell/app.tsx';

render(h(App, {}), document.body);
