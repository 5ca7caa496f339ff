using System;
using System.Collections.Generic;

namespace Wits.Tests
{
    static class Support
    {
        public const string Game = "bindings/tests/data/game.yaml";

        public static WitsWorld NewWorld(WitsWorldOptions? options = null)
        {
            using var pack = WitsPack.Cook(Game);
            return new WitsWorld(pack, options);
        }

        public static WitsPose At(float x, float z) => new() { Position = new WitsVec3(x, 0, z) };

        public static List<WitsEvent> Run(WitsWorld world, int steps)
        {
            var events = new List<WitsEvent>();
            for (int i = 0; i < steps; i++)
            {
                world.Step(0.1);
                foreach (WitsEvent e in world.Events)
                    events.Add(e);
            }
            return events;
        }

        public static void Equal<T>(T expected, T actual, string what = "")
        {
            if (!Equals(expected, actual))
                throw new InvalidOperationException($"expected {expected}, got {actual} {what}");
        }

        public static T Throws<T>(Action act) where T : Exception
        {
            try { act(); }
            catch (T thrown) { return thrown; }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        public static void Refused(WitsResult result, Action act) => Equal(result, Throws<WitsException>(act).Result);
    }
}
