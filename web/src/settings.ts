import { computed } from "@preact/signals";
import type { Language, Notation, RuleSet, Side } from "chuhe";
import { stored } from "./storage";

export const language = stored<Language>("language", /^zh/.test(navigator.language) ? "zh" : "en");
export const chosenNotation = stored<Exclude<Notation, "iccs-upper"> | "">("notation", "");
export const hasLetters = stored("letters", false);
export const hasSound = stored("sound", true);

/** For the engine's explanations, and for writing moves. */
export const wording = computed(() => ({
  language: language.value,
  notation: chosenNotation.value || (language.value === "zh" ? "chinese" : "wxf"),
}));

export const t = (english: string, chinese: string): string =>
  language.value === "zh" ? chinese : english;

export const sideName = (side: Side): string =>
  side === "red" ? t("Red", "红方") : t("Black", "黑方");

export const ruleSets = (): Record<RuleSet, string> => ({
  asian: t("Asian rules", "亚洲规则"),
  chinese: t("Chinese rules", "中国规则"),
  lenient: t("Lenient rules", "宽松规则"),
});
