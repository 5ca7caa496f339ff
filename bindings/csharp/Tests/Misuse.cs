using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using static Wits.Tests.Support;

namespace Wits.Tests
{
    static class Misuse
    {
        public static void AStaleId()
        {
            using var world = NewWorld();
            WitsEntity gone = world.Spawn("walker");
            world.Despawn(gone);
            world.Spawn("walker");
            foreach (WitsEntity id in new[] { gone, WitsEntity.None, (WitsEntity)ulong.MaxValue })
            {
                Refused(WitsResult.ErrorGone, () => world.Despawn(id));
                Refused(WitsResult.ErrorGone, () => world.GetInput(id));
                Refused(WitsResult.ErrorGone, () => world.GetMeter(id, id));
                Refused(WitsResult.ErrorGone, () => world.FinishAction(id, 1, true));
                Refused(WitsResult.ErrorGone, () => world.SetPoses(new[] { id }, new WitsPose[1]));
            }
        }

        public static void ADisposedWorld()
        {
            var world = NewWorld();
            WitsEvents events = world.Events;
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Step(0.1));
            Throws<ObjectDisposedException>(() => events.MoveNext());
        }

        public static void ADisposedPack()
        {
            var pack = WitsPack.Cook(Game);
            using var world = new WitsWorld(pack);
            pack.Dispose();
            pack.Dispose();
            Throws<ObjectDisposedException>(() => pack.Button("fire"));
            Throws<ObjectDisposedException>(() => _ = new WitsWorld(pack));
            Throws<ObjectDisposedException>(() => world.Reload(pack));
            WitsEntity walker = world.Spawn("walker");
            Run(world, 3);
            Equal(4, world.GetInput(walker).Speed);
        }

        public static void UsingTheWorldInsideACallback()
        {
            using var world = NewWorld();
            Action act = world.Dispose;
            world.BindFact("danger", call => { act(); return 0f; });
            WitsEntity gunner = world.Spawn("gunner");
            Refused(WitsResult.ErrorBusy, () => world.Step(0.1));
            act = () => world.Despawn(gunner);
            Refused(WitsResult.ErrorBusy, () => world.Step(0.1));
            act = () => Task.Run(world.Dispose).GetAwaiter().GetResult();
            Refused(WitsResult.ErrorBusy, () => world.Step(0.1));
            act = () => { };
            world.Step(0.1);
        }

        public static void AnActionThatThrowsFails()
        {
            using var world = NewWorld();
            world.BindFact("danger", call => 1f);
            world.BindAction("charge", call => call.State<decimal>()[0] > 0 ? WitsStatus.Success : WitsStatus.Running);
            world.Spawn("gunner");
            Refused(WitsResult.ErrorFull, () => world.Step(0.1));
            Equal(true, world.TryGetEvent(0, out WitsEvent e) && e.Type == WitsEventType.ActionFailed);
            Throws<InvalidOperationException>(() => default(WitsCall).Hold("fire"));
        }

        public static void NotANumber()
        {
            using var world = NewWorld();
            WitsEntity walker = world.Spawn("walker");
            ulong hash = world.Hash();
            Refused(WitsResult.ErrorArgument, () => world.Step(double.NaN));
            Refused(WitsResult.ErrorArgument, () => world.Spawn("walker", At(float.NaN, 0)));
            Refused(WitsResult.ErrorArgument, () => world.SetPose(walker, At(0, float.PositiveInfinity)));
            Refused(WitsResult.ErrorArgument, () => world.SetValue(walker, "health", float.NaN));
            Refused(WitsResult.ErrorArgument, () => world.EmitStimulus("clatter", walker, scale: float.NaN));
            Refused(WitsResult.ErrorArgument, () => world.MoveBodies(new[] { walker }, new WitsPose[1], float.NaN));
            Equal(hash, world.Hash());
        }

        public static void NonsenseFromCallbacksDoesNoHarm()
        {
            using var world = NewWorld(new WitsWorldOptions { CastRays = rays => rays.Fill(new WitsRay { Fraction = float.NaN, Observer = (WitsEntity)ulong.MaxValue }) });
            int starts = 0;
            world.BindFact("danger", call => call.Time < 500000 ? float.NaN : 1);
            world.BindAction("charge", call => { call.Rest(float.NaN); return (WitsStatus)(++starts % 2 * 99); }, call => (WitsStatus)(-1));
            WitsEntity gunner = world.Spawn("gunner");
            world.Spawn("sentry");
            world.Spawn("thief", At(0, 5));
            world.SetValue(gunner, "health", 0);
            Refused(WitsResult.ErrorType, () => world.SetValue(gunner, "health", new WitsValue { Type = (WitsType)99 }));
            Run(world, 30);
            world.Load(world.Save());
            Equal(true, starts > 2);
        }

        public static void BadArgumentsAndData()
        {
            using var world = NewWorld();
            Throws<ArgumentNullException>(() => world.Spawn(null!));
            Throws<ArgumentException>(() => world.GetInputs(new WitsEntity[2], new WitsInput[1]));
            Refused(WitsResult.ErrorName, () => world.Spawn(new string('é', 5000)));
            Refused(WitsResult.ErrorArgument, () => world.AddFixture(new WitsFixture()));
            Refused(WitsResult.ErrorCorrupt, () => world.Load(new byte[100]));
            Refused(WitsResult.ErrorCorrupt, () => _ = new WitsPack(new byte[100]));
            Equal("a.yaml:2:1:", Throws<WitsException>(() => WitsPack.Cook("a.yaml", "\narchetype: {}")).Message[..11]);
            world.Describe(new WitsEvent { Type = (WitsEventType)9999, Node = 9999, Expression = 9999, Reason = (WitsReason)9999 });
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static WeakReference Abandon()
        {
            var world = new WitsWorld(WitsPack.Cook(Game));
            world.BindFact("danger", call => world.Exists(call.Entity));
            return new WeakReference(world, true);
        }

        public static void AWorldThatIsNeverDisposedIsCollected()
        {
            WeakReference world = Abandon();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
            Equal(false, world.IsAlive);
        }
    }
}
