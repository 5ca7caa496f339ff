// Actions and facts written in C#.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wits
{
    public sealed unsafe partial class WitsWorld
    {
        readonly List<Binding> _bindings = new List<Binding>();
        readonly List<GCHandle> _handles = new List<GCHandle>();

        /// <summary>Carries out a declared action inside the step. With no `tick`, one that is left running runs until it is aborted.</summary>
        public void BindAction(string name, WitsAction start, WitsAction? tick = null, WitsAbort? abort = null)
        {
            using Turn turn = Enter();
            WitsActionDef def;
            Native.wits_action_defaults(&def, (UIntPtr)sizeof(WitsActionDef));
            def.Start = start != null ? Binding.StartPointer : throw new ArgumentNullException(nameof(start));
            def.Tick = tick != null ? Binding.TickPointer : IntPtr.Zero;
            def.Abort = abort != null ? Binding.AbortPointer : IntPtr.Zero;
            def.User = Keep(new Binding(this) { Start = start, Tick = tick, Abort = abort });
            fixed (byte* text = _text.Of(name))
            {
                def.Name = text;
                Check(Native.wits_bind_action(_world, &def));
            }
        }

        /// <summary>Computes a fact that is declared `computed: true`. `read` must give the declared type, and change nothing.</summary>
        public void BindFact(string name, WitsFact read)
        {
            using Turn turn = Enter();
            WitsFactDef def;
            Native.wits_fact_defaults(&def, (UIntPtr)sizeof(WitsFactDef));
            def.Read = read != null ? Binding.FactPointer : throw new ArgumentNullException(nameof(read));
            def.User = Keep(new Binding(this) { Fact = read });
            fixed (byte* text = _text.Of(name))
            {
                def.Name = text;
                Check(Native.wits_bind_fact(_world, &def));
            }
        }

        /// <summary>The `user` of a callback. It is weak, so that a world that nobody disposes can still be collected.</summary>
        void* Keep(Binding binding)
        {
            _bindings.Add(binding);
            GCHandle handle = GCHandle.Alloc(binding, GCHandleType.WeakTrackResurrection);
            _handles.Add(handle);
            return (void*)GCHandle.ToIntPtr(handle);
        }

        /// <summary>An exception must not unwind through C, so the first is kept until the call returns.</summary>
        internal void ThrowLater(Exception thrown) => _thrown ??= thrown;
    }
}
