// The analysis board.

import { signal, useSignal } from "@preact/signals";
import { Game, type GameNode, type Move, type ReviewedMove } from "chuhe";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { MoveNode } from "../../../src/review/report/page/moves.js";
import { notice } from "../notice";
import { download, titleOf } from "../open/files";
import { Button, Select } from "../parts/controls";
import { Moves } from "../parts/moves";
import { MoveField, Playable } from "../parts/playable";
import { begin } from "../play/match";
import { goTo } from "../screen";
import { ruleSets, t } from "../settings";
import { Editor } from "./editor";
import { Job, Lines, Summary } from "./findings";
import { isLive, job, live, proveMate, reviewed, reviewGame, useLiveLines } from "./jobs";
import { board, edit, game, go, link, node, playLine, rules, study, version } from "./study";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const QUICK_NODES = 15_000;
const isFlipped = signal(false);

function sibling(by: number): GameNode | undefined {
  const all = node.value.parent?.children ?? [];
  return all[all.indexOf(node.value) + by];
}

const KEYS: Record<string, () => unknown> = {
  Home: () => go(game.value.root),
  ArrowLeft: () => go(node.value.parent),
  ArrowRight: () => go(node.value.children[0]),
  End: () => go(game.value.mainLine().at(-1)),
  v: () => go(sibling(1)),
  b: () => go(sibling(-1)),
  f: () => (isFlipped.value = !isFlipped.value),
};

function onKeyDown(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input:not([type]), textarea, select");
  if (isTyping || event.ctrlKey || event.altKey || event.metaKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
}

const findingsOn = (at: GameNode): ReviewedMove | undefined => reviewed.value?.moves.get(at);

function reviewOf(at: GameNode): MoveNode["review"] {
  const { mark, score } = findingsOn(at) ?? {};
  return { score: score?.text, ...(mark && { mark, sign: SIGNS[mark] }) };
}

async function copy(text: string): Promise<void> {
  // A page that is not secure has no clipboard, so there the text is shown.
  notice.value = text;
  await navigator.clipboard?.writeText(text).then(
    () => (notice.value = t("Copied.", "已复制。")),
    () => {},
  );
}

export function Analyse(): JSX.Element {
  const isEditing = useSignal(false);
  useEffect(() => game.subscribe(() => (isEditing.value = false)), []);
  const close = (fen?: string): void => {
    if (fen) study(new Game(fen));
    isEditing.value = false;
  };
  return isEditing.value ? (
    <Editor fen={board.value.fen} isFlipped={isFlipped.value} onDone={close} />
  ) : (
    <Study onEdit={() => (isEditing.value = true)} />
  );
}

function Study({ onEdit }: { onEdit(): void }): JSX.Element {
  useLiveLines();
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  const findings = reviewed.value?.of === game.value ? reviewed.value : undefined;
  const drawn = useMemo(() => ({}), [version.value, findings]);
  const onMove = (move: Move): void => playLine([move]);
  const title = titleOf(game.value.tags);
  return (
    <main class="with-board">
      <section class="table">
        <LiveBoard onMove={onMove} />
        <div class="card tools">
          <Button icon="first" action={KEYS.Home}>
            {t("Start", "开局")}
          </Button>
          <Button icon="back" action={KEYS.ArrowLeft}>
            {t("Back", "上一着")}
          </Button>
          <Button icon="forward" action={KEYS.ArrowRight}>
            {t("Forward", "下一着")}
          </Button>
          <Button icon="last" action={KEYS.End}>
            {t("End", "终局")}
          </Button>
          <Button icon="flip" action={KEYS.f}>
            {t("Flip", "翻转")}
          </Button>
          <Button icon="edit" action={onEdit}>
            {t("Set up", "摆棋")}
          </Button>
        </div>
      </section>
      <section class="beside">
        <Lines />
        <Job />
        <Remark />
        {title && <h2>{title}</h2>}
        <Moves
          game={game.value}
          version={drawn}
          current={node.value}
          onChoose={go}
          reviewOf={reviewOf}
        />
        <Comment />
        {findings && <Summary review={findings.review} line={[...findings.moves.keys()]} />}
        <Actions />
        <MoveField board={board.value} onMove={onMove} />
      </section>
    </main>
  );
}

function LiveBoard({ onMove }: { onMove(move: Move): void }): JSX.Element {
  const lines = isLive.value && live.value?.on === board.value ? live.value.lines : [];
  const arrows = lines.map(({ move }, index) => ({ move, weight: index === 0 ? 1 : 0.4 }));
  const mark = findingsOn(node.value)?.mark;
  const marks = { arrows, badge: mark ? { sign: SIGNS[mark], kind: mark } : undefined };
  return <Playable board={board.value} onMove={onMove} isFlipped={isFlipped.value} marks={marks} />;
}

/** What the review found wrong with the move on the board. */
function Remark(): JSX.Element | null {
  const [{ parent }, { remark, mark, best } = {}] = [node.value, findingsOn(node.value)];
  if (!remark || !best || !parent) return null;
  const better = parent.board(board.value.settings).writeLine(best.pv.slice(0, 6)).join(" ");
  function show(): void {
    go(parent);
    playLine(best?.pv.slice(0, 6) ?? [], true);
  }
  return (
    <div class="card proof">
      <p class={mark ?? ""}>{remark}</p>
      <Button action={show}>
        <b>{t("Better:", "应走：")}</b> {better}
      </Button>
    </div>
  );
}

function Comment(): JSX.Element {
  const at = node.value;
  void version.value;
  const isVariation = at.path().some((it) => it.parent?.children[0] !== it);
  const label = t("Comment", "注释");
  const change = (action: (it: GameNode) => unknown, next = at): void =>
    edit((it) => {
      action(it);
      return next;
    });
  function remove(): void {
    const question = t("Delete this move and all that follows?", "删除这一着及其后的全部着法？");
    if (at.children.length > 0 && !confirm(question)) return;
    change((it) => it.remove(), at.parent ?? at);
  }
  return (
    <div class="row comment">
      <textarea
        aria-label={label}
        placeholder={label}
        value={at.comment.replaceAll("&nbsp;", " ")}
        onInput={({ currentTarget }) => change((it) => (it.comment = currentTarget.value))}
      />
      {isVariation && (
        <Button action={() => change((it) => it.promote())}>
          {t("Make main line", "升为主变")}
        </Button>
      )}
      {at.parent && <Button action={remove}>{t("Delete move", "删除着法")}</Button>}
    </div>
  );
}

function Actions(): JSX.Element {
  void version.value;
  const isBusy = Boolean(job.value);
  const cannotReview = isBusy || game.value.root.children.length === 0;
  function playOn(): void {
    begin({ fen: board.value.fen, side: board.value.turn, rules: rules.value });
    goTo("play");
  }
  return (
    <div class="row actions">
      <Button disabled={isBusy} action={proveMate}>
        {t("Prove a mate", "求杀")}
      </Button>
      <Button disabled={cannotReview} action={() => reviewGame(QUICK_NODES)}>
        {t("Quick review", "快速复盘")}
      </Button>
      <Button disabled={cannotReview} action={() => reviewGame(undefined)}>
        {t("Full review", "细致复盘")}
      </Button>
      <Button action={playOn}>{t("Play from here", "从此对弈")}</Button>
      <Button action={() => download(game.value, "pgn")}>{t("Save PGN", "存为 PGN")}</Button>
      <Button action={() => download(game.value, "xqf")}>{t("Save XQF", "存为 XQF")}</Button>
      <Button action={() => copy(link())}>{t("Copy link", "复制链接")}</Button>
      <Button action={() => copy(board.value.fen)}>{t("Copy FEN", "复制 FEN")}</Button>
      <Button action={() => study(new Game())}>{t("New board", "新棋盘")}</Button>
      <Select label={t("Rules", "棋规")} value={rules} options={ruleSets()} />
    </div>
  );
}
