// Hashes, saves and reloads.
using System;

namespace Wits
{
    public sealed unsafe partial class WitsWorld
    {
        public ulong Hash()
        {
            using Turn turn = Enter();
            return Native.wits_hash(_world);
        }

        public byte[] Save()
        {
            using Turn turn = Enter();
            UIntPtr size;
            WitsResult measured = Native.wits_save(_world, null, UIntPtr.Zero, &size);
            if (measured != WitsResult.ErrorFull)
                Check(measured);
            var bytes = new byte[(int)size];
            fixed (byte* first = bytes)
                Check(Native.wits_save(_world, first, size, &size));
            return bytes;
        }

        /// <summary>Replaces the world's state. On failure the world is as it was.</summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            using Turn turn = Enter();
            fixed (byte* first = save)
                Check(Native.wits_load(_world, first, (UIntPtr)save.Length));
        }

        /// <summary>Moves the running world to newer data.</summary>
        public void Reload(WitsPack pack)
        {
            using Turn turn = Enter();
            WitsPack.Lease spare = (pack ?? throw new ArgumentNullException(nameof(pack))).Borrow();
            WitsResult result = Native.wits_reload(_world, spare.Pointer);
            if (result == WitsResult.Ok)
                (_pack, spare) = (spare, _pack);
            spare.Dispose();
            Check(result);
        }
    }
}
