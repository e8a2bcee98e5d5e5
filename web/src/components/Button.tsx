/** Buttons. Each acts once for a double click, and not again until the promise that its handler returned has settled. */

import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type KeyboardEvent, type MouseEvent, useRef, useState } from "react";

type ClickHandler = (event: MouseEvent<HTMLButtonElement>) => unknown;

type BaseProps = Omit<ComponentProps<"button">, "onClick"> & {
  onClick?: ClickHandler;
  /** Whether every click of a quick series counts, as it does for zooming. */
  repeats?: boolean;
};

type ButtonProps = BaseProps & { icon?: LucideIcon };

/** A button with a label, and perhaps an icon before it. The class `primary`, `danger` or `quiet` changes its look. */
export function Button({ icon: Icon, className = "", children, ...buttonProps }: ButtonProps) {
  return (
    <BaseButton {...buttonProps} className={`button ${className}`}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </BaseButton>
  );
}

type IconButtonProps = BaseProps & { icon: LucideIcon; label: string };

/** A button that shows only an icon. Its label is its tooltip, and its name for screen readers. */
export function IconButton({ icon: Icon, label, ...buttonProps }: IconButtonProps) {
  return (
    <BaseButton className="icon" aria-label={label} title={label} {...buttonProps}>
      <Icon size={16} aria-hidden />
    </BaseButton>
  );
}

/** A button that ignores a click while it is busy. It is not disabled then, as that would drop the keyboard's focus. */
function BaseButton({ onClick, onKeyDown, repeats = false, ...buttonProps }: BaseProps) {
  const isRunning = useRef(false);
  const [isBusy, setBusy] = useState(false);

  async function handleClick(event: MouseEvent<HTMLButtonElement>) {
    // The browser counts the clicks in one spot, even if the first has put another button there.
    const isSecondClick = event.detail > 1;
    if (isRunning.current || (isSecondClick && !repeats)) {
      event.preventDefault();
      return;
    }
    const work = onClick?.(event);
    if (!(work instanceof Promise)) return;
    isRunning.current = true;
    setBusy(true);
    try {
      await work;
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }

  function handleKeyDown(event: KeyboardEvent<HTMLButtonElement>) {
    const isHeldEnter = event.key === "Enter" && event.repeat;
    if (isHeldEnter && !repeats) event.preventDefault();
    onKeyDown?.(event);
  }

  return (
    <button
      type="button"
      aria-busy={isBusy || undefined}
      {...buttonProps}
      onClick={handleClick}
      onKeyDown={handleKeyDown}
    />
  );
}
