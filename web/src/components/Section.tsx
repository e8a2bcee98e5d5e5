/** The sections of a page or an item. */

import type { ReactNode } from "react";

type SectionProps = {
  title: string;
  /** The controls to put beside the heading. */
  tools?: ReactNode;
  children: ReactNode;
};

/** A section with a small heading. */
export function Section({ title, tools, children }: SectionProps) {
  return (
    <section className="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}
