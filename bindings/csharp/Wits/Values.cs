// Conveniences on the generated structs.
using System.Numerics;

namespace Wits
{
    public partial struct WitsVec3
    {
        public WitsVec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Vector3(WitsVec3 v) => new Vector3(v.X, v.Y, v.Z);
        public static implicit operator WitsVec3(Vector3 v) => new WitsVec3(v.X, v.Y, v.Z);

        public override readonly string ToString() => System.FormattableString.Invariant($"[{X}, {Y}, {Z}]");
    }

    public partial struct WitsValue
    {
        public static implicit operator WitsValue(bool value) => Native.wits_bool_value(value);
        public static implicit operator WitsValue(float value) => Native.wits_number_value(value);
        public static implicit operator WitsValue(WitsVec3 value) => Native.wits_vector_value(value);
        public static implicit operator WitsValue(WitsPlace value) => Native.wits_place_value(value.Point, value.Frame);
        public static implicit operator WitsValue(WitsEntity value) => Native.wits_entity_value(value);
        public static implicit operator WitsValue(WitsName value) => new WitsValue { Type = WitsType.Name, As = { Name = value } };
    }

    public unsafe partial struct WitsFixture
    {
        /// <summary>A fixture with the defaults. One made with `new` is refused.</summary>
        public static WitsFixture Of(WitsFixtureKind kind)
        {
            WitsFixture fixture;
            Native.wits_fixture_defaults(&fixture, (System.UIntPtr)sizeof(WitsFixture));
            fixture.Kind = kind;
            return fixture;
        }
    }

    public static class WitsNames
    {
        /// <summary>The name that events and values have for this text.</summary>
        public static unsafe WitsName Of(string text)
        {
            fixed (byte* bytes = Utf8.OfThread.Of(text))
                return Native.wits_name_of(bytes);
        }
    }
}
