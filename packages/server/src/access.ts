/** Who may use the server. The route that a request matched decides, never the look of its URL. */

import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { quote, RequestError } from '@ordinaldb/search';
import { readOnlyError } from '@ordinaldb/storage';
import type { Route } from './call.ts';
import type { ServerOptions } from './options.ts';

export const onlyReads = (route: Route): boolean => route.onlyReads ?? /GET|HEAD/.test(route.methods);

/** A request that matched no route is held to the same rules, so that it learns nothing either. */
export function checkAccess(route: Route | undefined, headers: IncomingHttpHeaders, options: ServerOptions): void {
  checkHostName(headers, options);
  if (route?.isPublic) return;
  checkOrigin(headers);
  checkToken(headers, options);
  if (route && options.readOnly && !onlyReads(route)) throw readOnlyError();
}

const forbidden = (reason: string): RequestError => new RequestError('security_exception', reason, 'BAD_REQUEST', 403);

/** A page can read the server's answers by pointing a domain name of its own at it. */
function checkHostName({ host = '' }: IncomingHttpHeaders, { token, allowedHosts = [] }: ServerOptions): void {
  const name = host
    .replace(/:\d+$/, '')
    .replace(/^\[|\]$/g, '')
    .toLowerCase();
  if (!token && name.includes('.') && !isIP(name) && !allowedHosts.includes(name)) {
    throw forbidden(
      `This server does not answer to the name ${quote(name)}. Start it with --allow-host, or with a token.`,
    );
  }
}

/** A page on another origin can make a browser send requests. */
function checkOrigin({ host, origin, 'sec-fetch-site': site }: IncomingHttpHeaders): void {
  const isForeign =
    (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host) ||
    site === 'cross-site' ||
    site === 'same-site';
  if (isForeign) throw forbidden('A page from another origin may not use this server.');
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** The token may be a Bearer token, an API key, or the password of any user. */
function checkToken({ authorization = '' }: IncomingHttpHeaders, { token }: ServerOptions): void {
  if (!token) return;
  const [, scheme = '', given = ''] = /^(basic|bearer|apikey) +(.+)$/i.exec(authorization) ?? [];
  const pair = Buffer.from(given, 'base64').toString();
  const secret = pair.slice(pair.indexOf(':') + 1);
  const candidates = { basic: [secret], bearer: [given], apikey: [given, secret] }[scheme.toLowerCase()] ?? [];
  if (!candidates.some((candidate) => timingSafeEqual(digest(candidate), digest(token)))) {
    throw new RequestError(
      'security_exception',
      'The request has no valid token. Send it as a Bearer token, an API key or a Basic password.',
    );
  }
}
