import "./page.css";
import "./controls/controls.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lastAddress, Query } from "./address";
import { Browse } from "./browse/browse";
import { Check } from "./check/check";
import { Icon } from "./controls/icon";
import iconUrl from "./icon.svg";
import { Play } from "./play/play";
import { Watch } from "./watch/watch";

const TABS = [
  { name: "play", title: "Play", View: Play },
  { name: "watch", title: "Watch", View: Watch },
  { name: "browse", title: "Browse", View: Browse },
  { name: "check", title: "Check", View: Check },
] as const;

function readAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  const tab = TABS.find((tab) => tab.name === name) ?? TABS[0];
  return { tab, query: new Query(query.join("?")), visit: performance.now() };
}

/** A projector often wants the other theme than its laptop has. */
function switchTheme(): void {
  const { dataset } = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? usual) === "dark" ? "light" : "dark";
}

function Page() {
  const [{ tab, query, visit }, setRoute] = useState(readAddress);

  useEffect(() => {
    const follow = () => setRoute(readAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useEffect(() => {
    document.title = `${tab.title} · queens`;
  }, [tab]);

  return (
    <>
      <header>
        <h1>
          <img src={iconUrl} alt="" />
          <span>queens</span>
        </h1>
        <nav aria-label="Activities">
          {TABS.map(({ name, title }) => (
            <a
              key={name}
              href={lastAddress.get(name) ?? `#${name}`}
              aria-current={name === tab.name ? "page" : undefined}
              onClick={(click) => name === tab.name && click.preventDefault()}
            >
              {title}
            </a>
          ))}
        </nav>
        <button type="button" aria-label="Switch between light and dark" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
      </header>
      <main class={tab.name}>
        <tab.View key={visit} query={query} />
      </main>
    </>
  );
}

render(<Page />, document.body);
