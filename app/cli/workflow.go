package cli

import (
	"cmp"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mulligan/app/api"
	"mulligan/app/workflow/recipe"
	"mulligan/fsops"
)

func workflowCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:     "workflow",
		Aliases: []string{"workflows"},
		Short:   "List and manage the rules that keep folders tidy",
		Long: `List the workflows. A WORKFLOW is its id, its name or a part of its name.
Whatever changes one asks on a card first.`,
		Example: `  mulligan workflow add "move new PDFs to Papers"
  mulligan workflow add "every Friday, trash installers older than 30 days"`,
		Args: needs(0, 0),
		RunE: func(*cobra.Command, []string) error { return s.listWorkflows() },
	}
	command.AddCommand(
		&cobra.Command{Use: "list", Short: "List the workflows", Args: needs(0, 0), RunE: command.RunE},
		&cobra.Command{Use: `add "REQUEST"`, Short: "Draft a workflow for this folder from a request", Args: needs(1, -1), RunE: func(_ *cobra.Command, args []string) error {
			return s.saveWorkflow(api.WorkflowSource{Words: strings.Join(args, " ")}, "")
		}},
		importWorkflowCommand(s),
		s.aboutWorkflow("show", "Show a workflow with its runs and failures", func(w recipe.Status) error { return s.print(w, func() { s.view(s.out).workflow(w) }) }),
		s.aboutWorkflow("runs", "List a workflow's runs, newest first", func(w recipe.Status) error { return s.print(w.Runs, func() { s.view(s.out).runs(w) }) }),
		s.aboutWorkflow("export", "Print a workflow as text", func(w recipe.Status) error {
			return s.print(w.Recipe, func() { s.say("%s", strings.TrimSuffix(w.Text, "\n")) })
		}),
	)
	for _, one := range [][2]string{{"on", "Switch a workflow on"}, {"off", "Switch a workflow off"}, {"run", "Run a workflow now, on every file that matches"},
		{"retry", "Try again what a workflow left or failed to do"}, {"delete", "Delete a workflow; its runs stay in history"}} {
		command.AddCommand(s.aboutWorkflow(one[0], one[1], func(w recipe.Status) error {
			return s.propose(sending(api.ControlWorkflow, api.ControlWorkflowRequest{
				Where: s.where(), Workflow: w.ID, Command: recipe.Command(one[0]), DryRun: s.dryRun}))
		}))
	}
	return command
}

func (s *session) aboutWorkflow(verb, short string, do func(recipe.Status) error) *cobra.Command {
	return &cobra.Command{Use: verb + " WORKFLOW", Short: short, Args: needs(1, 1), RunE: func(_ *cobra.Command, args []string) error {
		found, err := call(s, api.GetWorkflow, api.WorkflowRef{Workflow: args[0]})
		if err != nil {
			return err
		}
		return do(found)
	}}
}

func importWorkflowCommand(s *session) *cobra.Command {
	var here bool
	var replaces string
	command := &cobra.Command{Use: "import FILE", Short: "Draft a workflow from its text, or - for standard input", Args: needs(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			input := command.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(s.path(args[0]))
				if err != nil {
					return fsops.Problemf("“%s” cannot be opened.", fsops.Escape(args[0]))
				}
				defer file.Close()
				input = file
			}
			text, err := io.ReadAll(transform.NewReader(io.LimitReader(input, 4*recipe.MaxText), unicode.BOMOverride(transform.Nop)))
			if err != nil {
				return err
			}
			if !utf8.Valid(text) {
				return fsops.Problemf("“%s” is not Unicode text.", fsops.Escape(args[0])).Hintf("Save it as UTF-8.")
			}
			source := api.WorkflowSource{Text: string(text)}
			if here {
				source.Folder = fsops.Path(s.folder)
			}
			return s.saveWorkflow(source, replaces)
		}}
	command.Flags().BoolVar(&here, "here", false, "use this folder in place of the one that the text names")
	command.Flags().StringVar(&replaces, "replace", "", "make it the new version of `WORKFLOW`")
	return command
}

func (s *session) saveWorkflow(source api.WorkflowSource, replaces string) error {
	return s.propose(sending(api.SaveWorkflow, api.SaveWorkflowRequest{Where: s.where(), Source: source, Replaces: replaces, DryRun: s.dryRun}))
}

func (s *session) listWorkflows() error {
	all, err := call(s, api.Workflows, api.None{})
	if err != nil {
		return err
	}
	return s.print(all, func() {
		if len(all) == 0 {
			s.say(`There are no workflows yet. Try: mulligan workflow add "move new PDFs to Papers"`)
		}
		var rows [][]string
		for _, w := range all {
			last := "not run yet"
			if len(w.Runs) > 0 {
				last = when(w.Runs[0].Time) + " " + string(w.Runs[0].Result)
			}
			rows = append(rows, []string{w.ID, w.State(), bold(fsops.Escape(w.Recipe.Name)), fsops.Escape(string(w.Recipe.Folder)), faint(last)})
		}
		s.view(s.out).columns("", rows)
	})
}

func (v view) workflow(w recipe.Status) {
	v.line("%s  %s", bold(fsops.Escape(w.Recipe.Name)), w.State())
	v.line("%s", w.Sentence)
	v.line("In %s", fsops.Escape(string(w.Recipe.Folder)))
	if w.Next != nil {
		v.line("Next run: %s", w.Next.Local().Format("Mon 2 Jan 15:04"))
	}
	if w.Paused != "" {
		v.line("%s", yellow(w.Paused))
	}
	if w.Waiting != "" {
		v.line("A run is waiting: mulligan show %s", w.Waiting)
	}
	v.line("")
	v.runs(w)
}

func (v view) runs(w recipe.Status) {
	if len(w.Runs) == 0 {
		v.line("It has not run yet.")
	}
	var rows [][]string
	for _, run := range w.Runs {
		rows = append(rows, []string{cmp.Or(string(run.Card), "-"), faint(when(run.Time)), string(run.Result), strings.TrimSpace(run.Summary + "  " + yellow(run.Problem))})
	}
	v.columns("", rows)
	if w.CanRetry {
		v.line("To try again: mulligan workflow retry %s", w.ID)
	}
}
