// The playground's rules: the player walks and whistles, and is sent back to the start when caught.
import { WitsEventType, type Pack, type Wits, type WitsEntity, type WitsPose, type WitsVec3, type World } from "wits-ai";

export const TICK = 1 / 60;

const LOG_LINES = 6;
const TOLD = [WitsEventType.BranchStarted, WitsEventType.Sighted, WitsEventType.LostSight, WitsEventType.Noticed, WitsEventType.ActionFailed, WitsEventType.Emitted];

export class Game {
  readonly world: World;
  readonly player: WitsEntity;
  readonly names = new Map<WitsEntity, string>();
  log: string[] = [];
  caught = 0;
  private time = 0;
  private readonly start: WitsPose;

  constructor(wits: Wits, pack: Pack) {
    this.world = wits.createWorld(pack);
    try {
      this.player = this.world.spawnCast("player");
      this.names.set(this.player, "player");
      this.start = this.world.getPose(this.player);
      for (const { name, count } of pack.cast())
        for (let member = 0; member < count && name !== "player"; member++) this.names.set(this.world.spawnCast(name, member), name);
    } catch (thrown) {
      this.world.destroy();
      throw thrown;
    }
  }

  /** The data can remove entities too. */
  bodies(): WitsEntity[] {
    return [...this.names.keys()].filter((entity) => this.world.exists(entity));
  }

  whistle(): void {
    this.world.emitStimulus("whistle", { source: this.player });
  }

  tick(move: WitsVec3): void {
    const { world, player } = this;
    this.time += TICK;
    world.step(TICK);
    for (const event of world.events()) {
      if (TOLD.includes(event.type)) this.tell(event.entity, event.describe());
      if (event.type !== WitsEventType.ActionStarted) continue;
      if (event.name === "catch" && event.value === player) this.sendBack(event.entity);
      if (event.ticket !== 0) world.finishAction(event.entity, event.ticket);
    }
    world.moveBodies(this.bodies().filter((entity) => entity !== player), TICK);
    world.drive(player, { move, look: move }, TICK);
  }

  private sendBack(catcher: WitsEntity): void {
    this.caught++;
    this.tell(catcher, "catches you");
    this.world.setPose(this.player, this.start);
  }

  private tell(entity: WitsEntity, what: string): void {
    this.log = [...this.log, `${this.time.toFixed(1).padStart(6)} s  ${this.names.get(entity) ?? "someone"} ${what}`].slice(-LOG_LINES);
  }
}
