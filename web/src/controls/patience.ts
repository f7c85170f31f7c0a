/** Most work takes a few milliseconds. These keep it from making the page flicker. */

import { useEffect, useRef, useState } from "preact/hooks";

const NOTICEABLE = 300;

/** Whether `busy` has been true for long enough to be worth showing. */
export function useNoticeable(busy: boolean): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = setTimeout(() => setLasted(busy), NOTICEABLE);
    return () => clearTimeout(timer);
  }, [busy]);
  return busy && lasted;
}

/** `value`, except that the previous one stays for the first moments of being `busy`. */
export function useSteady<T>(value: T, busy: boolean): T {
  const shown = useRef(value);
  if (useNoticeable(busy) || !busy) shown.current = value;
  return shown.current;
}
