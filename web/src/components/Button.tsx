/** Buttons. */

import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type ButtonProps = ComponentProps<"button"> & { icon?: LucideIcon };

/** A button with a label, and perhaps an icon before it. The class `primary`, `danger` or `quiet` changes its look. */
export function Button({ icon: Icon, className = "", children, ...buttonProps }: ButtonProps) {
  return (
    <button type="button" {...buttonProps} className={`button ${className}`}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

/** A button that shows only an icon. Its label is its tooltip, and its name for screen readers. */
export function IconButton({ icon: Icon, label, ...buttonProps }: IconButtonProps) {
  return (
    <button type="button" className="icon" aria-label={label} title={label} {...buttonProps}>
      <Icon size={16} aria-hidden />
    </button>
  );
}
