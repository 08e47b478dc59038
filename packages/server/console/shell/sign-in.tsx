import type { TargetedSubmitEvent } from 'preact';
import { useState } from 'preact/hooks';
import { signIn, token } from '../api.ts';
import { catalogError, loadCatalog } from '../catalog.ts';
import { Failure } from '../parts/controls.tsx';

export function SignIn() {
  const [isChecking, setChecking] = useState(false);
  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const input = event.currentTarget.token as HTMLInputElement;
    setChecking(true);
    signIn(input.value.trim());
    await loadCatalog();
    setChecking(false);
    input.select();
  };
  return (
    <form class="sign-in card" onSubmit={submit}>
      <h1>ordinaldb</h1>
      <label class="field">
        <span>The server's token</span>
        <input name="token" type="password" autocomplete="current-password" required autofocus />
      </label>
      {token.value !== null && !isChecking && catalogError.value && <Failure error={catalogError.value} />}
      <button type="submit" class="primary" disabled={isChecking}>
        Sign in
      </button>
    </form>
  );
}
