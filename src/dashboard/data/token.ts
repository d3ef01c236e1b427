const KEY = 'aspectrank-token';

export function savedToken(): string | null {
  return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
}

export function forgetToken(): void {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
}

/** Unless it is remembered, a token goes when its tab closes, and one that was remembered stays. */
export function saveToken(token: string, remember: boolean): void {
  sessionStorage.removeItem(KEY);
  (remember ? localStorage : sessionStorage).setItem(KEY, token);
}
