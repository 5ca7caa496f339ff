/* The questions that can be asked of the selected agent, and their answers. */
import { byId, fill, offer, row } from "./dom";
import type { Line, Sentence, Trace } from "./trace";

export interface Question {
  question: "action" | "not" | "sees" | "knows" | "position";
  about: string;
  agent: string;
  tick: number;
}

export type Oracle = (trace: Trace, question: Question) => Promise<Sentence[]>;

const FIRST = "this action?";
const MOST_OTHERS = 24;

function listQuestions(trace: Trace, lines: Line[], agent: string, tick: number): Map<string, Question> {
  const questions = new Map<string, Question>();
  const add = (text: string, question: Question["question"], about = ""): void => void questions.set(text, { question, about, agent, tick });
  add(FIRST, "action");
  if (lines.some((line) => line.type === "took_spot" || line.type === "no_spot")) add("this position?", "position");
  for (const line of lines) if (line.type === "alternative") add(`not ${line.name ?? ""}?`, "not", line.name);
  const { bodies } = trace.frameAt(tick);
  const side = bodies.find((body) => body.name === agent)?.side;
  const met = lines.filter((line) => line.type === "sighted" || line.type === "detected").map((line) => line.other ?? "");
  const others = [...new Set([...met, ...bodies.filter((body) => body.side !== side).slice(0, MOST_OTHERS).map((body) => body.name)])];
  for (const other of others) add(`does it see ${other}, or not?`, "sees", other);
  for (const other of others) add(`does it know of ${other}?`, "knows", other);
  return questions;
}

/** A page that stands alone has the answers written into it, at each tick at which they change. */
export const written: Oracle = (trace, { question, about, agent, tick }) => {
  const say = (text: string): Sentence[] => [{ depth: 0, text }];
  const running = trace.running(agent, tick);
  const runs = question === "not" && running.some((line) => line.name === about);
  const [name, other] = runs ? ["action", ""] : [question === "not" ? "refusal" : question, about];
  const found = trace.of(agent, tick).findLast((line) => line.type === "answer" && line.name === name && line.other === other)?.value as Sentence[] | undefined;
  const instead = name === "refusal" && running.length > 0 ? say(`It is in ${running.at(-1)?.node ?? ""} instead.`) : [];
  const nothing = question === "sees" ? `${agent} has not seen ${about}. A page made with --trace-all has the reason for each look.`
    : question === "knows" ? `${agent} does not know of ${about}.` : `${agent} has decided nothing of the kind yet.`;
  return Promise.resolve(tick >= trace.answersEnd ? say("The trace is too long for this page to hold answers here. Ask `wits why`.")
    : found ? [...found, ...instead] : say(nothing));
};

export class Why {
  private wanted?: [Trace, Question];
  private asking = false;

  constructor(private readonly oracle: Oracle) {}

  show(trace: Trace, lines: Line[], agent: string, tick: number): void {
    const questions = listQuestions(trace, lines, agent, tick);
    const select = byId("question", HTMLSelectElement);
    offer(select, [...questions.keys()], FIRST);
    const question = questions.get(select.value);
    this.wanted = question && [trace, question];
    if (!this.asking) void this.ask();
  }

  /** One at a time, and then only the latest. */
  private async ask(): Promise<void> {
    this.asking = true;
    for (let wanted; (wanted = this.wanted); ) {
      this.wanted = undefined;
      const sentences = await this.oracle(...wanted);
      fill("why", sentences.map((sentence) => row(sentence.text, sentence, sentence.depth)));
    }
    this.asking = false;
  }
}
