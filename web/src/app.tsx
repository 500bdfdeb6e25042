// The frame of every screen: its tabs, the settings and the notice.

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { Analyse } from "./analyse/analyse";
import { openLink } from "./analyse/study";
import { notice, reporting } from "./notice";
import { openFiles, openText } from "./open/files";
import { Open } from "./open/open";
import { Select, Toggle } from "./parts/controls";
import { Play } from "./play/play";
import { Puzzles } from "./puzzles/puzzles";
import { screen } from "./screen";
import { chosenNotation, hasLetters, hasSound, language, t } from "./settings";

effect(() => {
  document.documentElement.lang = t("en", "zh-Hans");
  document.body.classList.toggle("lettered", hasLetters.value);
});
screen.subscribe(() => {
  notice.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  reporting(() => openFiles(files));
});
addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target as Element).matches?.("input, textarea")) return;
  const [files, text] = [[...clipboardData.files], clipboardData.getData("text")];
  reporting(() => (files.length > 0 ? openFiles(files) : openText(text)));
});
reporting(openLink);

export function App(): JSX.Element {
  const screens = {
    play: [t("Play", "对弈"), Play],
    analyse: [t("Analyse", "拆棋"), Analyse],
    open: [t("Open", "棋谱"), Open],
    puzzles: [t("Puzzles", "习题"), Puzzles],
  } as const;
  const Screen = screens[screen.value][1];
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" />
          <span>{t("Chuhe", "楚河")}</span>
        </h1>
        <nav>
          {Object.entries(screens).map(([name, [label]]) => (
            <a
              key={name}
              href={`#${name}`}
              aria-current={name === screen.value ? "page" : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        <Settings />
      </header>
      <Screen />
      <div role="alert" class="notice" hidden={!notice.value}>
        <p>{notice}</p>
        <button type="button" aria-label={t("Close", "关闭")} onClick={() => reporting(() => {})}>
          ✕
        </button>
      </div>
    </>
  );
}

function Settings(): JSX.Element {
  const notations = {
    "": t("By language", "随语言"),
    chinese: "炮二平五 马８进７",
    traditional: "炮二平五 馬８進７",
    wxf: "C2.5 H8+7",
    iccs: "h2e2 h9g7",
    vietnamese: "P2-5 M8.7",
  };
  const other = language.value === "zh" ? "en" : "zh";
  return (
    <>
      <button type="button" lang={other} onClick={() => (language.value = other)}>
        {t("中文", "EN")}
      </button>
      <button type="button" popovertarget="settings" aria-label={t("Settings", "设置")}>
        ⚙︎
      </button>
      <div id="settings" popover="auto" class="card fields">
        <Select label={t("Moves", "记谱")} value={chosenNotation} options={notations} />
        <Toggle label={t("Letters on the pieces", "棋子用字母")} value={hasLetters} />
        <Toggle label={t("Sound", "声音")} value={hasSound} />
      </div>
    </>
  );
}
