using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.Json;
using static Wits.Tests.Support;

namespace Wits.Tests
{
    static unsafe class LowLayer
    {
        static readonly Assembly Library = typeof(Native).Assembly;

        static string Pascal(JsonElement named) =>
            string.Concat(named.GetProperty("name").GetString()!.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));

        public static void EveryImportResolves()
        {
            Equal(true, typeof(Native).GetMethods().Length > 200);
            Marshal.PrelinkAll(typeof(Native));
            Equal(Native.WITS_VERSION, Marshal.PtrToStringUTF8((IntPtr)Native.wits_version()));
        }

        public static void StructsAreLaidOutAsInC()
        {
            using var api = JsonDocument.Parse(File.ReadAllText(Environment.GetEnvironmentVariable("WITS_BINDINGS") + "/api.json"));
            int compared = 0;
            foreach (JsonElement d in api.RootElement.GetProperty("headers").EnumerateArray().SelectMany(h => h.GetProperty("declarations").EnumerateArray()))
            {
                if (!d.TryGetProperty("fields", out JsonElement fields) || Library.GetType("Wits." + Pascal(d)) is not Type type)
                    continue;
                Equal(d.GetProperty("size").GetProperty("bits64").GetInt32(), Marshal.SizeOf(type), type.Name);
                foreach (JsonElement field in fields.EnumerateArray())
                {
                    string name = type.GetField(Pascal(field)) != null ? Pascal(field) : Pascal(field) + "0";
                    Equal(field.GetProperty("offset").GetProperty("bits64").GetInt32(), (int)Marshal.OffsetOf(type, name), name);
                }
                compared++;
            }
            Equal(Library.GetExportedTypes().Count(type => type.IsValueType && type.Name.StartsWith("Wits", StringComparison.Ordinal) && !type.IsEnum && type.GetFields().Length > 0), compared);
        }

        public static void CallbacksAreMarkedForAheadOfTimeCompilers()
        {
            var kept = (System.Collections.Generic.List<Delegate>)Library.GetType("Wits.Binding")!.GetField("Kept", BindingFlags.NonPublic | BindingFlags.Static)!.GetValue(null)!;
            Equal(true, kept.Count > 0);
            foreach (Delegate callback in kept)
                Equal(true, callback.Method.IsStatic && callback.Method.CustomAttributes.Any(a => a.AttributeType.Name == "MonoPInvokeCallbackAttribute" && Equals(a.ConstructorArguments[0].Value, callback.GetType())));
        }

        public static void AHandleReachesTheRest()
        {
            using var pack = WitsPack.Cook(Game);
            WitsHit hit;
            Equal(true, Native.wits_geometry_cast(Native.wits_pack_geometry(pack.Handle), new WitsVec3(0, 1, 0), new WitsVec3(0, 1, 18), &hit));
            Equal(0.5f, hit.Fraction);
            using var world = new WitsWorld(pack, new WitsWorldOptions { Seed = 7 });
            Equal(7ul, Native.wits_world_get_info(world.Handle).Seed);
        }
    }
}
