// Opening a record, and the lists of games to choose from.

import { useSignal } from "@preact/signals";
import { Game, type GameData } from "chuhe";
import type { JSX } from "preact";
import { study } from "../analyse/study";
import { reporting } from "../notice";
import { Button } from "../parts/controls";
import { t } from "../settings";
import { faultsOf, openEntry, opened, openFiles, openText, titleOf } from "./files";
import { forget, keptGames } from "./kept";

const LISTED_GAMES = 200;

function detailsOf(tags: GameData["tags"], result: string, more: string): string {
  const named = Object.fromEntries(tags);
  return [result !== "*" && result, named.Event, named.Date, more].filter(Boolean).join(" · ");
}

export function Open(): JSX.Element {
  const text = useSignal("");
  const paste = t("Or paste a game, a list of moves or a FEN", "或粘贴棋谱、着法、FEN");
  function choose({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (files.length > 0) reporting(() => openFiles(files));
  }
  return (
    <main class="lists">
      <section class="beside">
        <label class="card drop">
          <b>{t("Choose files, or drop them anywhere", "选择文件，或拖到页面上")}</b>
          <span class="faint">XQF · PGN · CBR · CBL · CBF · DhtmlXQ · MXQ · TXT …</span>
          <input type="file" multiple onChange={choose} />
        </label>
        <textarea
          rows={5}
          aria-label={paste}
          placeholder={paste}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <Button isMain disabled={!text.value.trim()} action={() => openText(text.value)}>
          {t("Open the text", "打开文本")}
        </Button>
      </section>
      <section class="beside">
        {opened.value.length > 0 && <OpenedGames />}
        <KeptGames />
      </section>
    </main>
  );
}

function OpenedGames(): JSX.Element {
  const search = useSignal("");
  const rows = opened.value.map((entry, index) => {
    const tags = [...(entry.game?.tags ?? [])];
    const details = detailsOf(tags, entry.game?.result ?? "*", entry.file);
    return { entry, title: `${index + 1}. ${titleOf(tags) || t("Game", "对局")}`, details };
  });
  const wanted = search.value.trim().toLowerCase();
  const found = rows.filter((it) => (it.title + it.details).toLowerCase().includes(wanted));
  const label = t(`Search ${rows.length} games`, `在${rows.length}局中查找`);
  return (
    <div class="card games">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onInput={(event) => (search.value = event.currentTarget.value)}
      />
      {found.slice(0, LISTED_GAMES).map(({ entry, title, details }) => (
        <Button key={title} disabled={!entry.game} action={() => openEntry(entry)}>
          <b>{title}</b>
          <span class="faint">{details}</span>
          <span class="mistake">{faultsOf(entry)}</span>
        </Button>
      ))}
      {found.length > LISTED_GAMES && (
        <p class="faint">{t("Search to find the others.", "其余对局请用查找。")}</p>
      )}
    </div>
  );
}

function KeptGames(): JSX.Element {
  const games = keptGames();
  const question = t("Delete this game for good?", "永久删除这局棋？");
  return (
    <div class="card games">
      <h2>{t("Kept in this browser", "保存在本浏览器中")}</h2>
      {games.length === 0 && (
        <p class="faint">
          {t("The games that you play or annotate will be here.", "你下过或批注过的棋会列在这里。")}
        </p>
      )}
      {games.map(({ key, time, game }) => (
        <div key={key} class="row">
          <Button action={() => study(Game.fromJSON(game), { key })}>
            <b>{titleOf(game.tags) || t("Analysis", "拆棋")}</b>
            <span class="faint">
              {detailsOf(game.tags, game.result, new Date(time).toLocaleString(t("en", "zh")))}
            </span>
          </Button>
          <Button action={() => confirm(question) && forget(key)}>{t("Delete", "删除")}</Button>
        </div>
      ))}
    </div>
  );
}
