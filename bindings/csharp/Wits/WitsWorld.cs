using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wits
{
    /// <summary>What a world is made with. Whatever is left null has the library's default.</summary>
    public sealed class WitsWorldOptions
    {
        public ulong? Seed { get; set; }
        public uint? MaxEntities { get; set; }
        public uint? PathBudget { get; set; }
        public uint? RayBudget { get; set; }
        public uint? QueryBudget { get; set; }

        /// <summary>Receives warnings.</summary>
        public Action<string>? Log { get; set; }

        /// <summary>The game's physics, in place of the pack's level.</summary>
        public WitsRayCaster? CastRays { get; set; }
    }

    /// <summary>Holds agents and steps them. It takes one call at a time: another, from a callback or a thread, throws.</summary>
    public sealed unsafe partial class WitsWorld : IDisposable
    {
        /// <summary>Has the world to itself for one call, and afterwards throws what a callback threw.</summary>
        readonly ref struct Turn
        {
            readonly WitsWorld _world;

            public Turn(WitsWorld world) => _world = world;

            public void Dispose()
            {
                Exception? thrown = _world._thrown;
                _world._thrown = null;
                Volatile.Write(ref _world._busy, 0);
                if (thrown != null)
                    ExceptionDispatchInfo.Capture(thrown).Throw();
            }
        }

        readonly Utf8 _text = new Utf8();
        NativeWorld* _world;
        WitsPack.Lease _pack;
        Exception? _thrown;
        int _busy;

        public WitsWorld(WitsPack pack, WitsWorldOptions? options = null)
        {
            _pack = (pack ?? throw new ArgumentNullException(nameof(pack))).Borrow();
            WitsWorldDef def;
            WitsError error;
            Native.wits_world_defaults(&def, (UIntPtr)sizeof(WitsWorldDef));
            def.Pack = _pack.Pointer;
            def.Seed = options?.Seed ?? def.Seed;
            def.MaxEntities = options?.MaxEntities ?? def.MaxEntities;
            def.PathBudget = options?.PathBudget ?? def.PathBudget;
            def.RayBudget = options?.RayBudget ?? def.RayBudget;
            def.QueryBudget = options?.QueryBudget ?? def.QueryBudget;
            def.LogUser = def.RaysUser = Keep(new Binding(this) { Log = options?.Log, Rays = options?.CastRays });
            def.Log = options?.Log != null ? Binding.LogPointer : IntPtr.Zero;
            def.CastRays = options?.CastRays != null ? Binding.RaysPointer : IntPtr.Zero;
            _world = Native.wits_world_create(&def, &error);
            if (_world != null)
                return;
            Release();
            throw WitsException.Of(&error);
        }

        ~WitsWorld() => Release();

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while they run.</summary>
        public NativeWorld* Handle
        {
            get
            {
                using Turn turn = Enter();
                return _world;
            }
        }

        public void Dispose()
        {
            using Turn turn = Claim();
            Release();
            GC.SuppressFinalize(this);
        }

        void Release()
        {
            Native.wits_world_destroy(_world);
            _world = null;
            _pack.Dispose();
            _pack = default;
            foreach (GCHandle handle in _handles)
                handle.Free();
            _handles.Clear();
        }

        Turn Claim()
        {
            if (Interlocked.CompareExchange(ref _busy, 1, 0) != 0)
                throw new WitsException(WitsResult.ErrorBusy, "the world is in another call; a callback may use only its WitsCall");
            return new Turn(this);
        }

        Turn Enter()
        {
            Turn turn = Claim();
            if (_world != null)
                return turn;
            turn.Dispose();
            throw new ObjectDisposedException(nameof(WitsWorld));
        }

        WitsException Failure() => WitsException.Of(Native.wits_world_error(_world));

        /// <summary>For calls that change the world, which leave a message in it.</summary>
        void Check(WitsResult result)
        {
            if (result != WitsResult.Ok)
                throw Failure();
        }

        static uint Count(int entities, int others) =>
            entities == others ? (uint)entities : throw new ArgumentException($"there are {entities} entities, but {others} items to go with them");
    }
}
