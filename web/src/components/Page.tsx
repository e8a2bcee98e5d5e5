/** The frame that the pages share. */

import type { ReactNode } from "react";

type PageProps = {
  title: string;
  description: string;
  /** The controls to put beside the heading. */
  tools?: ReactNode;
  children: ReactNode;
};

/** A scrolling page with a heading and a line that says what it is for. */
export function Page({ title, description, tools, children }: PageProps) {
  return (
    <div className="scroll" tabIndex={-1}>
      <div className="page">
        <header>
          <div>
            <h1>{title}</h1>
            <p className="faint">{description}</p>
          </div>
          {tools}
        </header>
        {children}
      </div>
    </div>
  );
}
