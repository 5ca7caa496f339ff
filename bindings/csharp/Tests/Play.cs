using System;
using System.IO;
using System.Linq;
using static Wits.Tests.Support;

namespace Wits.Tests
{
    static class Play
    {
        static void BindGun(WitsWorld world, WitsAbort? abort = null)
        {
            world.BindFact("danger", call => call.Get("health"));
            world.BindAction("charge", call =>
            {
                call.State<ulong>()[0] = call.Time + (ulong)(call.Argument("seconds").As.Number * 1e6);
                call.Hold("fire");
                return WitsStatus.Running;
            }, call =>
            {
                if (call.Time < call.State<ulong>()[0])
                    return WitsStatus.Running;
                call.Set("shots", call.Get("shots").As.Number + 1);
                call.Emit("fired", call.Random());
                return WitsStatus.Success;
            }, abort);
        }

        public static void AFrameMakesNoGarbage()
        {
            int rays = 0, events = 0;
            using var world = NewWorld(new WitsWorldOptions { CastRays = batch => { foreach (ref WitsRay ray in batch) { ray.Fraction = 1; rays++; } } });
            BindGun(world);
            WitsEntity gunner = world.Spawn("gunner");
            world.Spawn("thief", At(0, 12));
            WitsEntity[] ids = Enumerable.Range(0, 20).Select(i => world.Spawn("walker", At(i - 10, 0))).ToArray();
            var poses = new WitsPose[ids.Length];
            var inputs = new WitsInput[ids.Length];
            long before = 0;
            for (int frame = 0; frame < 600; frame++)
            {
                if (frame == 100)
                    (before, rays, events) = (GC.GetAllocatedBytesForCurrentThread(), 0, 0);
                world.SetValue(gunner, "health", 50f);
                world.EmitStimulus("clatter", gunner);
                world.Step(1 / 30.0);
                foreach (WitsEvent e in world.Events)
                    events += e.Type == WitsEventType.Emitted ? 1 : 0;
                world.GetInputs(ids, inputs);
                world.MoveBodies(ids, poses, 1 / 30f);
                world.SetPoses(ids, poses);
            }
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            Equal(true, rays > 100 && events > 10 && inputs.Any(input => input.Speed == 4) && poses.Any(pose => pose.Position.Z > 4));
        }

        public static void CallbacksActAndAreAborted()
        {
            using var pack = WitsPack.Cook(Game);
            using var world = new WitsWorld(pack);
            WitsEntity aborted = WitsEntity.None;
            BindGun(world, call => aborted = call.Entity);
            WitsEntity gunner = world.Spawn("gunner");
            GC.Collect();
            Run(world, 1);
            Equal(pack.Button("fire"), world.GetInput(gunner).Buttons);
            Equal("fired", pack.Text(Run(world, 3).Single(e => e.Type == WitsEventType.Emitted).Name));
            Equal(1, world.GetValue(gunner, "shots").As.Number);
            world.Despawn(gunner);
            Equal(gunner, aborted);
        }

        public static void TheGamesRaysAndFixturesHideAThief()
        {
            float fraction = 0.5f;
            using var world = NewWorld(new WitsWorldOptions { CastRays = rays => { foreach (ref WitsRay ray in rays) ray.Fraction = fraction; } });
            WitsEntity sentry = world.Spawn("sentry"), thief = world.Spawn("thief", At(0, 5));
            Run(world, 10);
            Equal(0, world.GetMeter(sentry, thief));
            WitsFixture cart = WitsFixture.Of(WitsFixtureKind.Occluder);
            (cart.Position, cart.HalfSize, cart.Name) = (new WitsVec3(0, 0, 3), new WitsVec3(3, 3, 0.5f), WitsNames.Of("cart"));
            WitsHandle handle = world.AddFixture(cart);
            fraction = 1;
            Run(world, 10);
            Equal(false, world.TryGetMemory(sentry, 0, out _));
            world.SwitchFixture(world.FindFixture("cart"), false);
            Run(world, 10);
            Equal(thief, world.GetAlertness(sentry).Target);
            world.Remove(handle);
            Equal(WitsHandle.None, world.FindFixture("cart"));
        }

        public static void EventsAndTicketsGoBothWays()
        {
            using var world = NewWorld();
            WitsEntity sentry = world.Spawn("sentry");
            Run(world, 1);
            world.SendEvent(sentry, "alarm");
            uint ticket = Run(world, 1).Single(e => e.Type == WitsEventType.ActionStarted).Ticket;
            world.SetAsleep(sentry, true);
            Equal(false, world.FinishAction(sentry, ticket, true));
            world.SetRank(sentry, "veteran");
            Equal(5, world.GetValue(sentry, "nerve").As.Number);
            world.SetArchetype(sentry, "walker");
            Equal(WitsNames.Of("walker"), world.GetInfo(sentry).Archetype);
            Equal(2, world.GetPose(world.SpawnCast("burglar")).Position.Z);
        }

        public static void SavesAndReloads()
        {
            using var world = NewWorld();
            WitsEntity walker = world.Spawn("walker");
            Run(world, 5);
            Equal(true, world.GetAnimation(walker).Facing.Z > 0);
            byte[] save = world.Save();
            Run(world, 5);
            ulong hash = world.Hash();
            world.Load(save);
            Run(world, 5);
            Equal(hash, world.Hash());
            using (var faster = WitsPack.Cook(Game, File.ReadAllText(Game).Replace("speed: 4", "speed: 6")))
                world.Reload(faster);
            Run(world, 5);
            Equal(6, world.GetInput(walker).Speed);
        }
    }
}
